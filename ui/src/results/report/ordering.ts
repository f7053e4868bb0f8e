import { compareWords } from '../../words/order';
import { holdsAll } from '../../words/search';
import { textOf } from '../words';

export type Order = { column: number; way: 'ascending' | 'descending' };

/** The engine's reading of texts such as “€1.299,00”. */
type Amounts = Map<string, number>;

const WRITTEN_DATE = /^(\w+,? )?(\d{1,2} [a-z]{3,9}|[a-z]{3,9} \d{1,2}),? \d{4}\b/i;

export function amountOf(cell: unknown, amounts: Amounts): number | undefined {
  return typeof cell === 'number' ? cell : amounts.get(textOf(cell));
}

/** The places of the rows. Amounts and dates come before other text, and empty cells last, whichever way it is sorted. */
export function sorted(rows: unknown[][], order: Order | undefined, amounts: Amounts): number[] {
  if (!order) return [...rows.keys()];
  const keys = rows.map((row, place) => {
    const text = textOf(row[order.column]).trim();
    const number = amountOf(row[order.column], amounts) ?? (WRITTEN_DATE.test(text) ? Date.parse(text) : Number.NaN);
    return { place, text, number, rank: text === '' ? 2 : Number(Number.isNaN(number)) };
  });
  const sign = order.way === 'ascending' ? 1 : -1;
  keys.sort((a, b) => a.rank - b.rank || sign * (a.rank === 0 ? a.number - b.number : compareWords(a.text, b.text)));
  return keys.map(({ place }) => place);
}

/** Those of `places` whose rows hold every word. */
export function matching(rows: unknown[][], places: number[], typed: string): number[] {
  const holds = holdsAll(typed);
  return typed.trim() ? places.filter((place) => holds(textOf(rows[place]))) : places;
}
