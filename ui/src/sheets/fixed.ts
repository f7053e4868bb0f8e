import type { Sheet, SheetPreview } from '@protocol';
import { asTyped } from '../play/ParamField';
import { asSaid, isPassword } from '../words/values';

/** The values that no column gives. One `isUsual` if the user has not chosen it here. */
export function fixedValues(sheet: Sheet, { matches }: SheetPreview) {
  return matches
    .filter(({ column }) => column === null)
    .map(({ param }) => {
      const isUsual = !Object.hasOwn(sheet.params, param.name);
      const value = isUsual ? asTyped(param.default) : (sheet.params[param.name] ?? '');
      return { name: param.name, value: value && isPassword(param) ? '••••••' : asSaid(value), isUsual };
    })
    .filter(({ value }) => value !== '');
}

export function unusedColumns({ columns, matches }: SheetPreview): string[] {
  return columns.filter((name) => matches.every(({ column }) => column !== name));
}

export const quoted = (names: string[]) => names.map((name) => `“${name}”`).join(', ');
