// What a person would call things on the page.
import { library } from './library';
import { kinship } from './mend/words';

const NOUNS: Record<string, string> = {
  button: 'button',
  checkbox: 'checkbox',
  combobox: 'list',
  dialog: 'dialog',
  heading: 'heading',
  img: 'picture',
  link: 'link',
  list: 'list',
  listbox: 'list',
  listitem: 'item',
  option: 'option',
  radio: 'option',
  row: 'row',
  searchbox: 'search box',
  slider: 'slider',
  spinbutton: 'field',
  switch: 'switch',
  tab: 'tab',
  table: 'table',
  textbox: 'field',
};
const PRESSED = ['button', 'link', 'menuitem', 'tab'];
const FILLED = ['textbox', 'searchbox', 'spinbutton', 'combobox', 'listbox', 'checkbox', 'radio', 'switch'];
const CONTROLS = 'a[href], button, input, select, textarea, summary, h1, h2, h3, [role], [contenteditable]';
const DIALOGS = 'dialog[open], [role=dialog], [role=alertdialog]';

export function shorten(text: string | null | undefined, most = 60): string {
  const letters = [...(text ?? '').slice(0, 2000).replace(/\s+/g, ' ').trim()];
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : letters.join('');
}

// biome-ignore lint/performance/useDomNodeTextContent: the text as it is shown is what is wanted
export const shownText = (element: Element): string | undefined => (element as HTMLElement).innerText;

/** The parent as laid out, through slots and shadow roots. */
export function parentOf(element: Element): Element | null {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

export function ancestry(element: Element): Element[] {
  const line: Element[] = [];
  for (let each: Element | null = element; each; each = parentOf(each)) line.push(each);
  return line;
}

export const select = (css: string, root: Node = document): Element[] =>
  library().querySelectorAll(library().parseSelector(`css=${css}`), root);

export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export const isShown = (element: Element): boolean => library().utils.isElementVisible(element);

export const hasOwnWords = (element: Element): boolean =>
  [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

const isField = (element: Element) =>
  element.matches('input, textarea, select') || (element as HTMLElement).isContentEditable;

/** Empty if it has none. What a field holds is never its name. */
function ownName(element: Element): string {
  const named = library().utils.getElementAccessibleNameText(element, false);
  if (named.trim()) return shorten(named);
  if (isField(element)) {
    const label = (element as HTMLInputElement).labels?.[0]?.textContent;
    return shorten(label || element.getAttribute('placeholder') || element.getAttribute('name'));
  }
  // The start of a whole list's text is no name for it.
  if (element === document.body || element.childElementCount > 8) return '';
  return shorten(shownText(element) ?? element.textContent);
}

/** Something without a name is "the checkbox" or the like. */
export function nameOf(node: Node): string {
  const element = library().retarget(node, 'none');
  if (!element || element === document.body || element === document.documentElement) return 'the page';
  const control = library().retarget(element, 'button-link') ?? element;
  const noun = NOUNS[library().utils.getAriaRole(control) ?? ''] ?? (isField(element) ? 'field' : 'element');
  // An icon is often told from the next one only by the page's own word for it.
  const word = /^(element|picture)$/.test(noun) && shorten(element.id || element.getAttribute('class'), 30);
  return ownName(element) || ownName(control) || (word ? `the ${noun} (${word})` : `the ${noun}`);
}

function layerName(layer: Element): string {
  const dialog = layer.matches(DIALOGS) ? layer : select(DIALOGS, layer)[0];
  const label = library().utils.getElementAccessibleNameText(dialog ?? layer, false);
  const heading = select('h1, h2, h3, h4, [role=heading]', layer)[0]?.textContent;
  return shorten(label || heading || shownText(layer) || select('iframe', layer)[0]?.getAttribute('title'));
}

function openDialog(): string | undefined {
  const dialog = select(DIALOGS).findLast(isShown);
  return dialog && layerName(dialog);
}

/** Names the banner or dialog that lies over `target` at this point. Empty if it has no words. */
export function coverName(target: Element, x: number, y: number): string {
  const top = document.elementFromPoint(x, y);
  const shared = new Set(ancestry(target));
  const layers = top ? ancestry(top).filter((each) => !shared.has(each)) : [];
  const floating = layers.findLast((each) => /fixed|sticky|absolute/.test(getComputedStyle(each).position));
  const layer = floating ?? layers[0];
  // A backdrop says nothing, but the dialog beside it does.
  return (layer && layerName(layer)) || openDialog() || '';
}

function likeness(a: string, b: string): number {
  const pairs = (text: string) => new Set([...text].map((letter, index, all) => letter + (all[index + 1] ?? ' ')));
  const [mine, theirs] = [pairs(a.toLowerCase()), pairs(b.toLowerCase())];
  return (2 * [...mine].filter((pair) => theirs.has(pair)).length) / (mine.size + theirs.size || 1);
}

type Sought = { name: string | null; role: string | null; wantsField: boolean };
type Candidate = { name: string; role: string; field: boolean };

/** Whether it could do the job of what is sought. A redesign often makes a link of a button. */
function isOfKind({ role, wantsField }: Sought, each: Candidate): boolean {
  if (wantsField) return each.field || FILLED.includes(each.role);
  if (role === null) return each.field || each.role in NOUNS;
  return each.role === role || [PRESSED, FILLED].some((roles) => roles.includes(role) && roles.includes(each.role));
}

/** Those of its kind that have a like name, or else the only one that there is with its role. */
function standIns(sought: Sought, all: Candidate[]): Candidate[] {
  const name = sought.name ?? '';
  const ofKind = all.filter((each) => each.name && isOfKind(sought, each));
  const alike = ofKind.filter((each) => kinship(each.name, name) !== 'none' || likeness(each.name, name) >= 0.5);
  if (alike.length > 0) return alike.sort((a, b) => likeness(b.name, name) - likeness(a.name, name));
  const same = ofKind.filter((each) => (sought.role === null ? sought.wantsField : each.role === sought.role));
  return same.length === 1 ? same : [];
}

/** What the page has in place of something that is not there. */
export function alternatives(sought: Sought) {
  const { name, role } = sought;
  const { getAriaRole, isElementVisible, getElementAccessibleNameText } = library().utils;
  const controls = select(CONTROLS).slice(0, 1500);
  const shown = controls
    .filter(isElementVisible)
    .map((element) => ({ role: getAriaRole(element) ?? '', name: ownName(element), field: isField(element) }));
  const ranked = standIns(sought, shown).map(
    (each) => `the “${each.name}” ${NOUNS[each.role] ?? (each.field ? 'field' : each.role)}`,
  );
  const isIt = (element: Element) =>
    getAriaRole(element) === role &&
    getElementAccessibleNameText(element, true)
      .toLowerCase()
      .includes(name?.toLowerCase() ?? '');
  return {
    similar: [...new Set(ranked)].slice(0, 3),
    dialog: openDialog() ?? null,
    complaint: complaint(),
    hidden: name !== null && controls.some((element) => isIt(element) && !isElementVisible(element)),
  };
}

/** What a site says when it has refused a form. */
function complaint(): string | null {
  const invalid = select('[aria-invalid=true]');
  const ids = invalid.flatMap((field) =>
    (field.getAttribute('aria-errormessage') ?? field.getAttribute('aria-describedby') ?? '').split(' '),
  );
  const said = [...select('[role=alert]'), ...ids.flatMap((id) => document.getElementById(id) ?? [])];
  // What is meant for screen readers alone, such as the title of a new page, is a pixel wide.
  const shown = said.filter((each) => isShown(each) && each.getBoundingClientRect().width > 1);
  return shown.map((each) => shorten(each.textContent, 200)).find(Boolean) ?? null;
}
