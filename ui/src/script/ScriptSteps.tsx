import type { ScriptState } from '@protocol';
import { ArrowDown, ArrowUp, MessageSquare, Plus } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useFixing } from '../fix/Fixing';
import { StepMenu, shift } from '../fix/StepMenu';
import { Button } from '../parts/Button';
import { Problem } from '../parts/Problem';
import { facts } from '../words/amounts';

const MOVES = [
  { by: -1, key: 'ArrowUp', label: 'Move up', icon: ArrowUp },
  { by: 1, key: 'ArrowDown', label: 'Move down', icon: ArrowDown },
] as const;

/** The script's own steps, among them those that the run did not reach. */
export function ScriptSteps({ state }: { state: ScriptState }) {
  const { canEdit, edit, work, open, model } = useFixing();
  const list = useRef<HTMLOListElement>(null);
  /** The button that the keyboard follows to its step's new place. */
  const followed = useRef<{ row: string; label: string }>(undefined);

  const seen = new Map<string, number>();
  const rows = state.steps.map((step) => {
    seen.set(step.title, (seen.get(step.title) ?? 0) + 1);
    return { step, row: `${seen.get(step.title)} ${step.title}` };
  });

  useEffect(() => {
    if (!followed.current || work.busy) return;
    const { row, label } = followed.current;
    followed.current = undefined;
    const item = list.current?.children[rows.findIndex((other) => other.row === row)];
    item?.querySelector<HTMLElement>(`[aria-label="${label}"]`)?.focus();
  });

  function move(place: number, row: string, { by, label }: (typeof MOVES)[number]) {
    const change = shift(state, place, by);
    if (!change || !canEdit) return;
    void work.attempt(async () => {
      await edit(change, { base: state.source });
      followed.current = { row, label };
    });
  }

  return (
    <>
      <div className="script-notices stack">
        <Problem failure={state.problem} />
      </div>
      <ol ref={list} className="script-steps" aria-busy={work.busy} aria-label="The script's steps">
        {rows.map(({ step, row }, place) => (
          <li
            key={row}
            data-skipped={step.skipped}
            onKeyDown={(event) => {
              const way = MOVES.find(({ key }) => event.altKey && key === event.key);
              if (way) move(place, row, way);
            }}
          >
            <span className="soft">{place + 1}</span>
            <div>
              <p className="two-lines" dir="auto">
                {step.title}
              </p>
              <p className="soft">
                {facts(
                  step.skipped && 'Skipped',
                  step.once && 'Asks you first',
                  step.enclosed && 'Runs as often as needed',
                )}
              </p>
            </div>
            {canEdit &&
              MOVES.map((way) => (
                <Button
                  key={way.key}
                  small
                  icon={way.icon}
                  aria-label={way.label}
                  aria-description={`${way.label}: ${step.title}`}
                  aria-disabled={!state.steps[place + way.by]}
                  title={way.label}
                  onClick={() => move(place, row, way)}
                />
              ))}
            {canEdit && <StepMenu state={state} place={place} />}
          </li>
        ))}
      </ol>
      {canEdit && (
        <div className="script-foot buttons">
          <p className="soft">{rows.length === 0 && !state.problem && 'This script has no named steps.'}</p>
          {model && (
            <Button small icon={MessageSquare} onClick={() => open({ type: 'propose', step: null })}>
              Say what should change
            </Button>
          )}
          {!state.problem && (
            <Button
              small
              icon={Plus}
              onClick={() => open({ type: 'add', place: { type: 'end' }, where: 'At the end' })}
            >
              Add a step
            </Button>
          )}
        </div>
      )}
    </>
  );
}
