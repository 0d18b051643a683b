// Finds what overlaps, is cut off or is too small to touch.

/** It runs in the page, so it holds all that it needs. `notch` is what each edge of the screen loses, in pixels. */
export function findLayoutFaults({ hasTouch, notch }) {
  const CONTROLS = 'button, a[href], input, select, summary, .touch-button, .touch-stick';
  const PASSING = '.banner > *, .play-chat p, .network';
  const WORDS = `h1, h2, h3, .chip, .caption, .qr, ${PASSING}`;
  /** Nothing else may need scrolling sideways. */
  const STRIPS = '.map-strip, .room-list, .palette, .inspector, .toolbox';
  const MIN_TARGET = 44;
  const SLACK = 1;
  const AXES = [
    { from: 'left', to: 'right', overflow: 'overflowX', at: 'scrollLeft', size: 'Width' },
    { from: 'top', to: 'bottom', overflow: 'overflowY', at: 'scrollTop', size: 'Height' },
  ];
  const safe = { ...notch, right: innerWidth - notch.right, bottom: innerHeight - notch.bottom };
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const style = (element) => getComputedStyle(element);
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const nameOf = (element) =>
    `"${(element.ariaLabel || element.textContent || element.labels?.[0]?.textContent || element.className).trim().slice(0, 30)}"`;

  function contentBox(element) {
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getBoundingClientRect();
  }

  /** A heading's box may be wider or narrower than its words, which are what can be covered. */
  function boxOf(element) {
    const box = element.getBoundingClientRect().toJSON();
    if (!element.matches('h1, h2, h3')) return box;
    const { left, right } = contentBox(element);
    return { ...box, left, right };
  }

  /** The ancestors that cut it off or scroll it, innermost first. */
  function framesOf(element) {
    const all = lineage(element);
    const fixed = all.findIndex((each) => style(each).position === 'fixed');
    return all
      .slice(1, fixed < 0 ? undefined : fixed + 1)
      .filter((each) => style(each).overflow !== 'visible');
  }

  const scrollRange = (frame, { size }) => frame[`scroll${size}`] - frame[`client${size}`];
  const canScroll = (frame, axis) =>
    /auto|scroll/.test(style(frame)[axis.overflow]) && (axis.from === 'top' || frame.matches(STRIPS));

  /** Scrolls it, in thought, as near to the middle of each frame as it will go. */
  function cutOffAlong({ box, frames }, axis) {
    let [from, to] = [box[axis.from], box[axis.to]];
    const fits = (area) => from >= area[axis.from] - SLACK && to <= area[axis.to] + SLACK;
    for (const frame of frames) {
      const area = frame.getBoundingClientRect();
      if (canScroll(frame, axis)) {
        const wanted = (area[axis.from] + area[axis.to] - from - to) / 2;
        const shift = Math.min(frame[axis.at], Math.max(frame[axis.at] - scrollRange(frame, axis), wanted));
        [from, to] = [from + shift, to + shift];
      }
      if (!fits(area)) return 'is cut off';
    }
    return fits(safe) ? undefined : fits(screen) ? 'is under the notch' : 'is cut off';
  }

  function spills({ element, box }) {
    if (!element.matches('button, .button, .touch-button, .chip') || !element.textContent) return false;
    return element.scrollWidth > box.width + 2 * SLACK;
  }

  /** A press on a field's label counts too. */
  function isSmall({ element }) {
    const { width, height } = (element.closest('label') ?? element).getBoundingClientRect();
    return hasTouch && element.matches(CONTROLS) && Math.min(width, height) < MIN_TARGET - 0.5;
  }

  /** On a small screen, what can be scrolled out from under a bar that sticks to the bottom is not covered by it. */
  function floatsOver(bar, other) {
    if (innerWidth > 780 && innerHeight > 520) return false;
    const [frame] = bar.frames;
    const sticks = lineage(bar.element).find((each) => style(each).position === 'sticky');
    return sticks && !sticks.contains(other.element) && frame.scrollTop < scrollRange(frame, AXES[1]) - SLACK;
  }

  function overlap(a, b) {
    if (a.element.contains(b.element) || b.element.contains(a.element)) return false;
    const pair = [a.element, b.element];
    // A pane's labels belong to its picture, over which a message for everyone may pass.
    if (pair.some((each) => each.closest('.pane')) && pair.some((each) => each.matches(PASSING)))
      return false;
    const unshared = [...a.frames, ...b.frames].filter(
      (each) => a.frames.includes(each) !== b.frames.includes(each),
    );
    const boxes = [a.box, b.box, ...unshared.map((frame) => frame.getBoundingClientRect())];
    const meet = ({ from, to }) =>
      Math.min(...boxes.map((box) => box[to])) - Math.max(...boxes.map((box) => box[from])) > SLACK;
    return AXES.every(meet) && !floatsOver(a, b) && !floatsOver(b, a);
  }

  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest('[inert]') &&
    lineage(element).every((each) => style(each).clipPath !== 'inset(50%)');
  const items = [
    ...(document.querySelector('dialog:modal') ?? document).querySelectorAll(`${CONTROLS}, ${WORDS}`),
  ]
    .filter(isShown)
    .map((element) => ({ element, box: boxOf(element), frames: framesOf(element) }));
  if (items.length === 0) return ['nothing is shown'];

  const faults = items.flatMap((item, index) =>
    [
      ...AXES.map((axis) => cutOffAlong(item, axis)),
      spills(item) && 'is too narrow for its words',
      isSmall(item) && `is under ${MIN_TARGET} px`,
      ...items.slice(index + 1).map((other) => overlap(item, other) && `overlaps ${nameOf(other.element)}`),
    ].flatMap((fault) => (fault ? `${nameOf(item.element)} ${fault}` : [])),
  );
  return [...new Set(faults)];
}
