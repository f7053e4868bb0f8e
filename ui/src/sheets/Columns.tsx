import type { ColumnDoubt, ColumnMatch, Notation, Sheet, SheetPreview } from '@protocol';
import { ChoiceField } from '../parts/Field';
import { Notice } from '../parts/Notice';
import { Section } from '../parts/Screen';
import { asTyped, ParamField } from '../play/ParamField';
import { facts } from '../words/amounts';
import { label } from '../words/names';
import { asSaid, isPassword } from '../words/values';
import '../parts/Tick.css';
import { changeDraft, UNREAD } from './draft';
import { quoted, unusedColumns } from './fixed';
import { NOTATIONS } from './words';

type Props = { sheet: Sheet; preview: SheetPreview };

/** Where the table is, which column gives which value, and how its dates and numbers are meant. */
export function Columns({ sheet, preview }: Props) {
  const headers = preview.top.map(([row, start]) => [String(row), `Row ${row}: ${start}`] as const);
  const isListed = preview.header_row === 0 || preview.top.some(([row]) => row === preview.header_row);
  const [unused, unmatched] = [unusedColumns(preview), preview.assumed.map(({ param }) => label(param))];
  return (
    <Section title="Columns" lead="They are matched by name. Change any that is wrong.">
      <div className="sheet-fields">
        {preview.tabs.length > 1 && (
          <ChoiceField
            label="Sheet"
            value={preview.tab}
            options={preview.tabs.map((name) => [name, name])}
            onChange={(tab) => changeDraft({ ...UNREAD, tab })}
          />
        )}
        <ChoiceField
          label="Column names are in"
          value={String(preview.header_row)}
          options={[
            ...headers,
            ...(isListed ? [] : [[String(preview.header_row), `Row ${preview.header_row}`] as const]),
            ['0', 'No row'],
          ]}
          onChange={(row) => changeDraft({ ...UNREAD, tab: sheet.tab, header_row: Number(row) })}
        />
      </div>
      <div className="card">
        {preview.matches.map((match) => (
          <Match key={match.param.name} sheet={sheet} preview={preview} match={match} />
        ))}
      </div>
      {unused.length > 0 && unmatched.length === 0 && <p className="soft prose">Not used: {quoted(unused)}</p>}
      {unused.length > 0 && unmatched.length > 0 && (
        <Notice tone="warning" title={`No column was found for ${quoted(unmatched)}`}>
          <p className="prose">Not used: {quoted(unused)}. If the right column is among these, choose it above.</p>
        </Notice>
      )}
      {preview.doubts.map((doubt) => (
        <Doubt key={doubt.param} sheet={sheet} doubt={doubt} />
      ))}
    </Section>
  );
}

function Match({ sheet, preview, match: { param, column: found } }: Props & { match: ColumnMatch }) {
  const { name } = param;
  const column = Object.hasOwn(sheet.columns, name) ? sheet.columns[name] : found;
  const typed = Object.hasOwn(sheet.params, name) ? sheet.params[name] : undefined;
  const others = Object.fromEntries(Object.entries(sheet.params).filter(([other]) => other !== name));
  const problem = preview.problem?.detail === name ? preview.problem.message : undefined;
  const needed = problem && 'Choose a column, or give one value for all rows.';
  const usual = asTyped(param.default);
  return (
    <div className="sheet-match">
      <ChoiceField
        label={label(name)}
        hint={
          column
            ? facts(param.description, usual && !isPassword(param) && `An empty cell gives “${asSaid(usual)}”`)
            : undefined
        }
        error={column ? problem : undefined}
        value={column ?? ''}
        options={[...preview.columns.map((it) => [it, `From “${it}”`] as const), ['', 'The same for all rows']]}
        onChange={(chosen) =>
          changeDraft({
            columns: { ...sheet.columns, [name]: chosen || null },
            params: others,
            notations: sheet.notations.filter((said) => said.param !== name),
          })
        }
      />
      {!column && (
        <ParamField
          param={{ ...param, name: `${label(name)} for all rows` }}
          script={undefined}
          value={typed ?? usual}
          error={typed ? problem : needed}
          onChange={(value) =>
            changeDraft({ params: value === '' && param.default === null ? others : { ...others, [name]: value } })
          }
        />
      )}
    </div>
  );
}

function Doubt({ sheet, doubt: { param, column, row, value, readings } }: { sheet: Sheet; doubt: ColumnDoubt }) {
  const answer = sheet.notations.find((said) => said.param === param)?.notation;
  const say = (notation: Notation) =>
    changeDraft({ notations: [...sheet.notations.filter((said) => said.param !== param), { param, notation }] });
  const title = `What is ${value} in “${column}”?`;
  return (
    <Notice tone={answer ? 'good' : 'warning'} title={title}>
      <p className="soft">
        It stands in row {row}, and the other rows do not settle it. Your answer holds for them all.
      </p>
      <fieldset className="sheet-readings" aria-label={title}>
        {readings.map(({ notation, means }) => (
          <label key={notation} className="tick">
            <input type="radio" name={`doubt-${param}`} checked={answer === notation} onChange={() => say(notation)} />
            {means} ({NOTATIONS[notation]})
          </label>
        ))}
      </fieldset>
    </Notice>
  );
}
