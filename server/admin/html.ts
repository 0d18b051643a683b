/** Markup that is safe to send. */
export interface Html {
  readonly markup: string;
}

export type HtmlContent = Html | string | number | readonly HtmlContent[];

function markupOf(content: HtmlContent): string {
  if (typeof content !== 'object')
    return `${content}`.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
  return 'markup' in content ? content.markup : content.map(markupOf).join('');
}

/** A template in which text stays text. */
export function html(parts: TemplateStringsArray, ...contents: HtmlContent[]): Html {
  return { markup: String.raw({ raw: parts }, ...contents.map(markupOf)) };
}
