import type { DraftValue, ParamKind } from '@protocol';
import { ChoiceField, TextField } from '../../parts/Field';
import { DateField } from '../../play/DateField';
import { facts } from '../../words/amounts';
import { label } from '../../words/names';

const KINDS: Record<ParamKind, string> = {
  string: 'Text',
  number: 'A number',
  boolean: 'Yes or no',
  date: 'A date',
  url: 'A web address',
  choice: 'One of a list',
  file: 'A file',
  folder: 'A folder',
};

const UNTOUCHED = 'You left this list as it was. Unless it is ticked, the site decides.';

const hasCents = (text: string) => /\d/.test(text) && Number(text).toFixed(2) === text;

/** The kinds that a value can be, without its script writing it another way. */
function kindsFor({ declared, kind, value }: DraftValue): ParamKind[] {
  if (declared || kind === 'date') return [kind];
  const more: ParamKind[] =
    String(Number(value)) === value || hasCents(value) ? ['number'] : /^https?:/.test(value) ? ['url'] : [];
  return [...new Set<ParamKind>(['string', ...more, 'choice', kind])];
}

type Props = { value: DraftValue; forRows: boolean; onChange: (value: DraftValue) => void };

export function ValueChoice({ value, forRows, onChange }: Props) {
  const change = (part: Partial<DraftValue>) => onChange({ ...value, ...part });
  const usual = {
    label: forRows ? 'If its cell is empty' : 'Usually',
    value: value.default ?? '',
    onChange: (text: string) => change({ default: text || null }),
  };
  return (
    <li className="stack">
      <label className="save-value">
        <input
          type="checkbox"
          checked={value.varies}
          disabled={value.declared}
          onChange={(event) => change({ varies: event.target.checked })}
        />
        <strong className="one-line" dir="auto">
          {value.declared ? label(value.name) : value.value}
        </strong>
        <span className="soft one-line">
          {value.declared ? 'A field already' : facts(value.name, value.untouched === null ? value.step : UNTOUCHED)}
        </span>
      </label>
      {value.varies && (
        <div className="save-fields">
          {!value.declared && (
            <TextField
              label={forRows ? 'Its column' : 'Label'}
              value={value.name}
              onChange={(name) => change({ name })}
            />
          )}
          <ChoiceField
            label="Kind"
            value={value.kind}
            options={kindsFor(value).map(
              (kind) =>
                [
                  kind,
                  kind === 'number' && !value.declared && hasCents(value.value)
                    ? 'A number, to 2 decimals'
                    : KINDS[kind],
                ] as const,
            )}
            onChange={(kind) => change({ kind })}
          />
          {value.kind === 'date' ? (
            <DateField {...usual} />
          ) : (
            <TextField {...usual} placeholder={forRows ? 'Leave that row out' : 'Ask each time'} />
          )}
          {value.kind === 'choice' && !value.declared && (
            <div className="save-options">
              <TextField
                label="The other choices, with commas between them"
                value={value.options.join(',')}
                onChange={(text) => change({ options: text.split(',') })}
              />
            </div>
          )}
        </div>
      )}
    </li>
  );
}
