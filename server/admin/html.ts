// The parts that the admin's page is made of.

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

export const dayOf = (ms: number): string => new Date(ms).toISOString().slice(0, 10);

export function button(label: string, fields: Record<string, string | number>): Html {
  const inputs = Object.entries(fields).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );
  return html`<form method="post">${inputs}<button>${label}</button></form>`;
}

export function row(title: HtmlContent, details: string[], ...buttons: HtmlContent[]): Html {
  return html`<div class="row"><span>${title} <small>${details.filter(Boolean).join(' · ')}</small></span>${buttons}</div>`;
}

export const orNone = (items: Html[]): HtmlContent => (items.length > 0 ? items : 'None.');

/** A form for acting on something that the page does not show. */
export function byId(label: string, field: string, action: string, verb: string): Html {
  return html`<form method="post" class="row">
    <label>${label} <input name="${field}" required></label>
    <button name="action" value="${action}">${verb} by id</button>
  </form>`;
}
