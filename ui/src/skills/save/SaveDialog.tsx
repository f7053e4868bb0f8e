import type { DraftValue, Failure, RunId, ScriptRef, SkillDraft, SkillSummary } from '@protocol';
import { useEffect, useRef, useState } from 'react';
import { useNavigation } from '../../app/navigation';
import { RUN_OPTIONS, toFailure } from '../../engine/request';
import { useAttempt } from '../../engine/useAttempt';
import { tell } from '../../history/news';
import { Button } from '../../parts/Button';
import { Dialog } from '../../parts/Dialog';
import { TextField } from '../../parts/Field';
import { Notice } from '../../parts/Notice';
import { Problem } from '../../parts/Problem';
import { useFaultInSight } from '../../parts/useFaultInSight';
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
  const { draft, setDraft, unproposed } = useProposal(from, forRows);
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
      {draft && <Form forRows={forRows} draft={draft} isTaken={isTaken} onChange={setDraft} />}
      <Problem failure={failure ?? unproposed} />
    </Dialog>
  );
}

function useProposal(script: ScriptRef, forRows: boolean) {
  const [from] = useState(script);
  const [draft, setDraft] = useState<SkillDraft>();
  const [unproposed, setUnproposed] = useState<Failure>();
  useEffect(() => {
    // With a usual value, a row with an empty cell would be sent with that of the run.
    const usual = forRows && from.type === 'run' ? { default: null } : {};
    const worded = (value: DraftValue) => (value.declared ? value : { ...value, ...usual, name: label(value.name) });
    askSkills({ type: 'propose', from, ask_model: true, options: RUN_OPTIONS }).then(
      (proposed) => setDraft({ ...proposed, values: proposed.values.map(worded) }),
      (error) => setUnproposed(toFailure(error)),
    );
  }, [from, forRows]);
  return { draft, setDraft, unproposed };
}

type FormProps = {
  draft: SkillDraft;
  forRows: boolean;
  isTaken: boolean | undefined;
  onChange: (draft: SkillDraft) => void;
};

function Form({ draft, forRows, isTaken, onChange }: FormProps) {
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => form.current?.querySelector('input')?.focus(), []);
  const change = (part: Partial<SkillDraft>) => onChange({ ...draft, ...part });
  const isAllFixed = draft.values.some(({ kind }) => kind !== 'url') && !draft.values.some(({ varies }) => varies);
  const taken = 'You have a skill of this name. This becomes its new version, if it passes that skill’s examples.';
  return (
    <div ref={form} className="save-form stack">
      <TextField label="Name" value={draft.name} hint={isTaken ? taken : null} onChange={(name) => change({ name })} />
      <TextField label="What it does" value={draft.description} onChange={(description) => change({ description })} />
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
                key={value.declared ? `=${value.name}` : `:${value.value}`}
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
