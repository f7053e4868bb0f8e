import type { Fix, FixAnswer, RunId } from '@protocol';
import { ask } from '../engine/request';
import { useAnswer } from '../engine/useAnswer';

const ANSWERS = {
  read: 'state',
  find_value: 'parts',
  find_action: 'action',
  edit: 'edited',
  propose: 'proposal',
  check: 'mistakes',
  hold: 'done',
  set_aside: 'done',
  combine: 'source',
  restore: 'edited',
  list_versions: 'versions',
  get_version: 'source',
} as const satisfies Record<Fix['type'], FixAnswer['type']>;

type Answered<F extends Fix> =
  Extract<FixAnswer, { type: (typeof ANSWERS)[F['type']] }> extends { value: infer Value } ? Value : undefined;

const about = (run: RunId, fix: Fix) => ({ type: 'fix', script: { type: 'run', value: run }, fix }) as const;
const unwrap = <F extends Fix>(answer: FixAnswer) => (answer as unknown as { value: Answered<F> }).value;

/** Asks about, or changes, the script of a run. */
export async function askFix<F extends Fix>(run: RunId, fix: F): Promise<Answered<F>> {
  return unwrap<F>(await ask(about(run, fix)));
}

/** The answer to a question about a script, asked again whenever a script changes. With no question there is none. */
export function useFix<F extends Fix>(run: RunId, fix: F | undefined) {
  const { value, failure } = useAnswer(fix && about(run, fix), ({ type }) => type === 'script_changed');
  return { value: value && unwrap<F>(value), failure };
}
