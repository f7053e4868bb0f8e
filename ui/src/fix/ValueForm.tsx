import type { ActionView, Chip, Failure, ValueOrigin, ValuePart } from '@protocol';
import { useEffect, useRef, useState } from 'react';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { Field } from '../parts/Field';
import { submitOnEnter } from '../parts/keyboard';
import { Tick } from '../parts/Tick';
import { count } from '../words/amounts';
import { useFix } from './askFix';
import { useFixing } from './Fixing';

type Props = { action: ActionView; chip: Chip; step: number | null; onClose: (saved: boolean) => void };

/** Changes one chip of a sentence. A value that the script puts together has a field for each of its parts. */
export function ValueForm(props: Props) {
  const { head, made } = useFixing(true);
  const { value, failure } = useFix(head.run, {
    type: 'find_value',
    action: props.action.began,
    chip: props.chip,
  });
  // A parameter that was changed for the next run only is not in the script.
  const params: Record<string, string> = Object.assign({}, ...made.map((change) => change.params));
  const parts = value?.map((part) =>
    part.origin.type === 'parameter' ? { ...part, text: params[part.origin.name] ?? part.text } : part,
  );
  if (!parts) return <Trouble failure={failure} />;
  return <Parts key={JSON.stringify(parts)} {...props} parts={parts} />;
}

function Parts({ action, chip, step, parts, onClose }: Props & { parts: ValuePart[] }) {
  const { edit, open, showScript, model } = useFixing();
  const { attempt, busy, failure } = useAttempt();
  const [texts, setTexts] = useState(parts.map((part) => part.text));
  const [keep, setKeep] = useState(true);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const first = form.current?.querySelector<HTMLElement>('textarea, button');
    first?.focus();
    if (first instanceof HTMLTextAreaElement) first.select();
  }, []);

  const canChange = parts.some(({ origin }) => origin.type !== 'fixed');
  const changed = texts.map((text, place) => (text === parts[place]?.text ? null : text));

  async function save() {
    if (changed.every((text) => text === null)) return onClose(false);
    const text = parts.map(({ origin }, place) => (origin.type === 'fixed' ? '…' : texts[place])).join('');
    const change = { type: 'value', action: action.began, chip, texts: changed, keep } as const;
    if (await edit(change, { step, chip: { action: action.began, chip, text } })) onClose(true);
  }

  return (
    <form
      ref={form}
      className="value-form stack"
      onKeyDown={(event) => event.key === 'Escape' && onClose(false)}
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(save);
      }}
    >
      {[...parts.entries()].map(([place, { text, origin }]) =>
        origin.type === 'fixed' ? (
          <p key={place} className="soft">
            {text && <bdi className="chip">{text}</bdi>} {origin.why}
          </p>
        ) : (
          <Field key={place} label={labelOf(origin, chip, parts.length > 1 && place + 1)} hint={hintOf(origin)}>
            {(control) => (
              <textarea
                {...control}
                dir="auto"
                rows={Math.min(6, texts[place]?.split('\n').length ?? 1)}
                spellCheck={false}
                onKeyDown={submitOnEnter}
                value={texts[place]}
                onChange={(event) => setTexts(texts.with(place, event.target.value))}
              />
            )}
          </Field>
        ),
      )}
      {parts.some(({ origin }) => origin.type === 'parameter' && origin.can_keep) && (
        <Tick label="Make it the usual value" value={keep} onChange={setKeep} />
      )}
      <Trouble failure={failure} />
      <div className="buttons">
        {canChange ? (
          <Button small primary type="submit" busy={busy}>
            Save
          </Button>
        ) : (
          <>
            {model && (
              <Button
                small
                onClick={() => open({ type: 'propose', step: step === null ? null : { type: 'run', value: step } })}
              >
                Say what should change
              </Button>
            )}
            <Button small onClick={() => showScript('Code')}>
              Edit the code
            </Button>
          </>
        )}
        <Button small onClick={() => onClose(false)}>
          Cancel
        </Button>
      </div>
    </form>
  );
}

function Trouble({ failure }: { failure: Failure | undefined }) {
  if (!failure) return null;
  return (
    <p className="soft field-error" role="alert">
      {failure.message}
    </p>
  );
}

function labelOf(origin: ValueOrigin, chip: Chip, part: number | false): string {
  if (origin.type === 'parameter') return origin.description ?? origin.name;
  if (part) return `Part ${part}`;
  return chip === 'value' ? 'New value' : 'The words to look for';
}

function hintOf(origin: ValueOrigin): string | undefined {
  if (origin.type === 'parameter') return 'The script asks for this when it is played. It changes in every step.';
  if (origin.type !== 'variable' || origin.uses < 2) return;
  return `The script calls this “${origin.name}”. It also changes in ${count(origin.uses - 1, 'other place')}.`;
}
