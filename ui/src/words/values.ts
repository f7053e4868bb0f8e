import { count, facts } from './amounts';
import { label } from './names';

/** What stands in a record where a secret was. */
const PLACEHOLDER = /\*secret-[\da-f]{8}-[\w.-]+\*/g;

/** Any JSON value on one line. */
export function inShort(value: unknown): string {
  if (value === null) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value !== 'object') return String(value).replace(PLACEHOLDER, '(hidden)');
  if (!Array.isArray(value))
    return facts(...Object.entries(value).map(([name, it]) => `${label(name)}: ${inShort(it)}`));
  return value.length === 0 || value.some((it) => typeof it === 'object')
    ? count(value.length, 'item')
    : value.join(', ');
}
