import { count, facts } from './amounts';
import { label } from './names';

/** What stands in a record where a secret was. */
const PLACEHOLDER = /\*secret-[\da-f]{8}-[\w.-]+\*/g;

/** A yes or no is typed, and stored, as `true` or `false`. */
export const asSaid = (typed: string) => (typed === 'true' ? 'Yes' : typed === 'false' ? 'No' : typed);

export const isPassword = ({ name }: { name: string }) => /pass(word|code|phrase)/i.test(name);

/** What a script is given, on one line. */
export function givenInShort(params: Record<string, unknown>): string {
  const said = (name: string, text: string) => (text && isPassword({ name }) ? '(hidden)' : asSaid(text));
  return named(Object.entries(params).map(([name, value]) => [name, said(name, inShort(value))]));
}

function named(texts: [name: string, text: string][]): string {
  return facts(...texts.map(([name, text]) => text.trim() !== '' && `${label(name)}: ${text}`));
}

/** Any JSON value on one line. */
export function inShort(value: unknown): string {
  if (value === null) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value !== 'object') return String(value).replace(PLACEHOLDER, '(hidden)');
  if (!Array.isArray(value)) return named(Object.entries(value).map(([name, it]) => [name, inShort(it)]));
  return value.length === 0 || value.some((it) => typeof it === 'object')
    ? count(value.length, 'item')
    : value.join(', ');
}
