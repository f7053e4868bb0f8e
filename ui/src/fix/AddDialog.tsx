import type { Recipe, StepPlace } from '@protocol';
import { useState } from 'react';
import { Button } from '../parts/Button';
import { Dialog } from '../parts/Dialog';
import { ChoiceField, TextField } from '../parts/Field';
import { Problem } from '../parts/Problem';
import { Tick } from '../parts/Tick';
import { useFixing } from './Fixing';
import { useSubmit } from './useSubmit';

type Kind = Recipe['type'];

const FIELD = 'The words beside the field';

const RECIPES: {
  [K in Kind]: { label: string; fields: Record<keyof Omit<Extract<Recipe, { type: K }>, 'type'>, string> };
} = {
  click: { label: 'Click a button or link', fields: { words: 'The words on it' } },
  type: { label: 'Type into a field', fields: { field: FIELD, text: 'What to type' } },
  choose: { label: 'Choose from a list', fields: { field: FIELD, option: 'What to choose' } },
  tick: { label: 'Tick a box', fields: { field: FIELD } },
  press: { label: 'Press a key', fields: { key: 'The key, such as Enter or Escape' } },
  open: { label: 'Open an address', fields: { address: 'Address' } },
  expect: { label: 'Check that the page shows something', fields: { words: 'The words that it must show' } },
  wait: { label: 'Wait', fields: { seconds: 'Seconds' } },
};

const KINDS = Object.entries(RECIPES).map(([kind, { label }]) => [kind as Kind, label] as const);

export function AddDialog({ place, where, onClose }: { place: StepPlace; where: string; onClose: () => void }) {
  const { edit, state, model } = useFixing();
  const { submit, busy, failure } = useSubmit();
  const [base] = useState(state?.source);
  const [kind, setKind] = useState<Kind>('click');
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [once, setOnce] = useState(false);
  const fields = Object.entries(RECIPES[kind].fields);
  const maySend = kind === 'click' || kind === 'press';

  function add() {
    const recipe = { type: kind, ...Object.fromEntries(fields.map(([name]) => [name, typed[name] ?? ''])) } as Recipe;
    return edit({ type: 'add', place, recipe, once: once && maySend }, { base });
  }

  return (
    <Dialog
      title="Add a step"
      lead={where}
      actions={
        <Button primary type="submit" busy={busy}>
          Add
        </Button>
      }
      onSubmit={async (close) => (await submit(add)) && close()}
      onClose={onClose}
    >
      <ChoiceField
        label="What should it do?"
        hint={model ? 'For anything else, use “Say what should change”.' : undefined}
        value={kind}
        onChange={setKind}
        options={KINDS}
      />
      {fields.map(([name, label]) => (
        <TextField
          key={name}
          label={label}
          value={typed[name] ?? ''}
          onChange={(text) => setTyped({ ...typed, [name]: text })}
        />
      ))}
      {maySend && <Tick label="This cannot be undone, so ask me first" value={once} onChange={setOnce} />}
      <Problem failure={failure} />
    </Dialog>
  );
}
