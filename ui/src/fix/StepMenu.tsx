import type { ScriptEdit, ScriptState, StepRef } from '@protocol';
import {
  ArrowDown,
  ArrowUp,
  Code,
  List,
  ListEnd,
  ListStart,
  type LucideIcon,
  MessageSquare,
  Pencil,
  SkipForward,
  Trash2,
} from 'lucide-react';
import { type MenuChoice, MoreMenu } from '../parts/MoreMenu';
import { type ScriptTab, useFixing } from './Fixing';

/** The edit that moves a step one place, unless it is at that end. */
export function shift({ steps }: ScriptState, place: number, by: -1 | 1): ScriptEdit | undefined {
  if (!steps[place + by]) return;
  const other: StepRef = { type: 'script', value: place + by };
  return {
    type: 'move',
    step: { type: 'script', value: place },
    place: { type: by < 0 ? 'before' : 'after', value: other },
  };
}

const CHANGE: [LucideIcon | undefined, string] = [undefined, 'Change…'];

/** For the card of a run's step, which may have no step of the script behind it. */
export function RunStepMenu({ number, title }: { number: number; title: string }) {
  const { state, showScript } = useFixing(true);
  const place = state?.of_run[number - 1];
  if (!state || place === undefined) return null;
  if (place !== null) return <StepMenu state={state} place={place} number={number} />;
  const note = state.problem
    ? 'The script has a mistake to correct first.'
    : 'The script has no step of its own for this.';
  return <MoreMenu small of={title} named={CHANGE} note={note} sections={[waysToScript(showScript)]} />;
}

/** `number` is the step's number in the run, where the menu is on its card. */
type Props = { state: ScriptState; place: number; number?: number };

export function StepMenu({ state, place, number }: Props) {
  const { open, edit, work, showScript, model } = useFixing();
  const step = state.steps[place];
  if (!step) return null;
  const { title, skipped } = step;
  const ref: StepRef = { type: 'script', value: place };
  const times = state.of_run.filter((other) => other === place).length;
  const [up, down] = [shift(state, place, -1), shift(state, place, 1)];
  const make = (change: ScriptEdit) => () => work.attempt(() => edit(change, { base: state.source }));
  const propose = () => open({ type: 'propose', step: number ? { type: 'run', value: number } : ref, title });
  const add = (type: 'before' | 'after') => () =>
    open({ type: 'add', place: { type, value: ref }, where: `${type === 'before' ? 'Before' : 'After'} “${title}”` });

  return (
    <MoreMenu
      small
      of={title}
      named={CHANGE}
      note={times > 1 ? `A change applies to all ${times} times that it ran.` : undefined}
      sections={[
        [
          !!model && [MessageSquare, 'Say what should change…', propose],
          [Pencil, 'Rename…', () => open({ type: 'rename', step: ref, title })],
          [SkipForward, skipped ? 'Stop skipping' : 'Skip', make({ type: 'skip', step: ref, skipped: !skipped })],
        ],
        [
          !!up && [ArrowUp, 'Move up', make(up)],
          !!down && [ArrowDown, 'Move down', make(down)],
          [ListStart, 'Add a step before…', add('before')],
          [ListEnd, 'Add a step after…', add('after')],
        ],
        number === undefined ? [] : waysToScript(showScript),
        [[Trash2, 'Delete', make({ type: 'delete', step: ref })]],
      ]}
    />
  );
}

function waysToScript(showScript: (tab: ScriptTab) => void): MenuChoice[] {
  return [
    [List, 'See all the steps', () => showScript('Steps')],
    [Code, 'Edit the code', () => showScript('Code')],
  ];
}
