/** Markup that is safe to send. */
export interface Html {
  readonly markup: string;
}

export type Content = Html | string | number | readonly Content[];

function markupOf(content: Content): string {
  if (typeof content !== 'object')
    return `${content}`.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
  return 'markup' in content ? content.markup : content.map(markupOf).join('');
}

/** A template in which text stays text. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return { markup: String.raw({ raw: parts }, ...contents.map(markupOf)) };
}
