import type { DraftValue, Failure, Repeat, RunId, ScriptRef, SkillDraft, SkillSummary } from '@protocol';
import { useCallback, useEffect, useRef, useState } from 'react';
import { useNavigation } from '../../app/navigation';
import { ask, RUN_OPTIONS, toFailure } from '../../engine/request';
import { useAttempt } from '../../engine/useAttempt';
import { tell } from '../../history/news';
import { Button } from '../../parts/Button';
import { Dialog } from '../../parts/Dialog';
import { TextField } from '../../parts/Field';
import { Notice } from '../../parts/Notice';
import { Problem } from '../../parts/Problem';
import { useFaultInSight } from '../../parts/useFaultInSight';
import { RepeatNotice } from '../../run/RepeatNotice';
import { label } from '../../words/names';
import { askSkills, useSkills } from '../ask';
import { check } from '../checks';
import { ValueChoice } from './ValueChoice';
import './save.css';

export function SaveDialog({ run, onClose }: { run: RunId; onClose: () => void }) {
  const { go } = useNavigation();
  const show = ({ skill_id }: SkillSummary) => go({ screen: 'skill', skill: skill_id });
  return <SaveScriptDialog from={{ type: 'run', value: run }} onSaved={show} onClose={onClose} />;
}

type Props = {
  from: ScriptRef;
  /** The skill is to be played for each row of a sheet. */
  forRows?: boolean;
  onSaved: (skill: SkillSummary) => void;
  onClose: () => void;
};

export function SaveScriptDialog({ from, forRows = false, onSaved, onClose }: Props) {
  const { draft, setDraft, unproposed, keepLast } = useProposal(from, forRows);
  const { attempt, busy, failure } = useAttempt();
  const skills = useSkills({ type: 'list' }).value;
  useFaultInSight(failure);

  const save = () =>
    attempt(async () => {
      if (!draft) return;
      const { skill, was_known } = await askSkills({ type: 'save', from, draft });
      if (was_known) tell({ tone: 'good', title: `Added to your skill “${skill.name}”` });
      if (skill.grade === 'hint') void check(skill.skill_id);
      onClose();
      onSaved(skill);
    });
  const submit = draft && (
    <Button primary type="submit" busy={busy}>
      Save and check
    </Button>
  );
  const isTaken = skills?.some(({ name }) => name.toLowerCase() === draft?.name.trim().toLowerCase());

  return (
    <Dialog title="Save as skill" actions={submit} onSubmit={save} onClose={onClose}>
      {!draft && !unproposed && (
        <p className="soft" role="status">
          Looking for the values that can change…
        </p>
      )}
      {draft && <Form forRows={forRows} draft={draft} isTaken={isTaken} onChange={setDraft} onKeepLast={keepLast} />}
      <Problem failure={failure ?? unproposed} />
    </Dialog>
  );
}

function useProposal(script: ScriptRef, forRows: boolean) {
  const [from] = useState(script);
  const [draft, setDraft] = useState<SkillDraft>();
  const [unproposed, setUnproposed] = useState<Failure>();
  const propose = useCallback(async () => {
    // With a usual value, a row with an empty cell would be sent with that of the run.
    const usual = forRows && from.type === 'run' ? { default: null } : {};
    const worded = (value: DraftValue) => (value.declared ? value : { ...value, ...usual, name: label(value.name) });
    const proposed = await askSkills({ type: 'propose', from, ask_model: true, options: RUN_OPTIONS });
    return { ...proposed, values: proposed.values.map(worded) };
  }, [from, forRows]);
  useEffect(() => void propose().then(setDraft, (error) => setUnproposed(toFailure(error))), [propose]);

  /** The values are proposed anew, since some of them go with the earlier tries. */
  async function keepLast({ step }: Repeat) {
    const edit = { type: 'keep_last_try', step } as const;
    await ask({ type: 'fix', script: from, fix: { type: 'edit', edit, base: null, anyway: true } });
    const { values, warnings, repeats } = await propose();
    const isSame = (one: DraftValue, other: DraftValue) =>
      one.value === other.value && (one.untouched === null ? other.untouched === null : one.name === other.name);
    setDraft((typed) => {
      const asTyped = (value: DraftValue) => {
        const ticked = typed?.values.find((old) => old.varies && isSame(old, value));
        return ticked ? { ...ticked, untouched: value.untouched } : value;
      };
      return typed && { ...typed, values: values.map(asTyped), warnings, repeats };
    });
  }
  return { draft, setDraft, unproposed, keepLast };
}

type FormProps = {
  draft: SkillDraft;
  forRows: boolean;
  isTaken: boolean | undefined;
  onChange: (draft: SkillDraft) => void;
  onKeepLast: (repeat: Repeat) => Promise<void>;
};

function Form({ draft, forRows, isTaken, onChange, onKeepLast }: FormProps) {
  const form = useRef<HTMLDivElement>(null);
  const focusName = useCallback(() => form.current?.querySelector('input')?.focus(), []);
  useEffect(focusName, [focusName]);
  const change = (part: Partial<SkillDraft>) => onChange({ ...draft, ...part });
  const isAllFixed = draft.values.some(({ kind }) => kind !== 'url') && !draft.values.some(({ varies }) => varies);
  const taken = 'You have a skill of this name. This becomes its new version, if it passes that skill’s examples.';
  return (
    <div ref={form} className="save-form stack">
      <TextField label="Name" value={draft.name} hint={isTaken ? taken : null} onChange={(name) => change({ name })} />
      <TextField label="What it does" value={draft.description} onChange={(description) => change({ description })} />
      {draft.repeats.map((repeat) => (
        <RepeatNotice key={repeat.step} repeat={repeat} onKeepLast={() => onKeepLast(repeat).then(focusName)} />
      ))}
      {draft.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <p className="prose">{warning}</p>
        </Notice>
      ))}
      <section className="stack" aria-label="Values">
        <div>
          <h3>What changes from one {forRows ? 'row' : 'time'} to the next?</h3>
          <p className="soft">
            {draft.values.length > 0
              ? `Each value that you tick ${forRows ? 'is taken from a column' : 'becomes a field, which you or a spreadsheet can fill in'}.`
              : 'Nothing: this run typed and chose no values, so the skill does the same each time.'}
          </p>
        </div>
        {draft.values.length > 0 && (
          <ul className="save-values card">
            {draft.values.map((value, place) => (
              <ValueChoice
                key={value.declared ? `=${value.name}` : `${value.untouched}:${value.value}`}
                value={value}
                forRows={forRows}
                onChange={(changed) => change({ values: draft.values.with(place, changed) })}
              />
            ))}
          </ul>
        )}
        {isAllFixed && (
          <Notice tone="warning">
            <p>Nothing is ticked, so the skill will use these same values every time.</p>
          </Notice>
        )}
      </section>
    </div>
  );
}
