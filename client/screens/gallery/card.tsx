import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { GalleryMap } from '../../../shared/engine/net/gallery.ts';
import { setLike } from '../../net/gallery.ts';
import { useAction } from '../../ui/action.ts';
import { Icon, IconButton, TextButton } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/layout.tsx';
import { MapThumbnail } from '../../ui/thumbnail.tsx';

export interface MapCardProps {
  readonly map: GalleryMap;
  readonly modeTitle: string;
  /** What a click on the card does, such as Play. */
  readonly verb: string;
  onChoose(map: GalleryMap): void;
  onMore?(map: GalleryMap): void;
}

export function MapCard({ map, modeTitle, verb, onChoose, onMore }: MapCardProps): JSX.Element {
  // The answer to a like counts until the list has been fetched again.
  const [liking, setLiking] = useState<{ of: GalleryMap; answer: GalleryMap }>();
  const { error, run } = useAction();
  const { id, name, author, mode, plays, likes, liked } = liking?.of === map ? liking.answer : map;
  const like = (): unknown => run(async () => setLiking({ of: map, answer: await setLike(id, !liked) }));
  return (
    <li>
      <button type="button" class="card" aria-label={`${verb} ${name}`} onClick={() => onChoose(map)}>
        <MapThumbnail mode={mode} id={id} />
        <strong>
          <bdi>{name}</bdi>
          <Icon name="play" />
        </strong>
      </button>
      <small>
        {modeTitle}
        {author && ' by '}
        <bdi>{author}</bdi>
      </small>
      <div class="row">
        <TextButton
          class="small"
          icon="heart"
          label={`${likes}`}
          aria-label={`Like ${name}: ${likes}`}
          aria-pressed={liked}
          onClick={like}
        />
        <small>{plays === 1 ? '1 play' : `${plays} plays`}</small>
        {onMore && <IconButton icon="more" label={`More about ${name}`} onClick={() => onMore(map)} />}
      </div>
      <Failure text={error} />
    </li>
  );
}
