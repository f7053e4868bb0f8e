import type { Sheet, SheetPreview } from '@protocol';
import { Notice } from '../parts/Notice';
import { Section } from '../parts/Screen';
import { Table } from '../parts/Table';
import { count, facts } from '../words/amounts';
import { label } from '../words/names';
import { fixedValues } from './fixed';

/** A date or an amount is not broken at its hyphen. */
const LONGEST_UNBROKEN = 12;

/** The values as the script will get them. */
export function PreviewTable({ sheet, preview }: { sheet: Sheet; preview: SheetPreview }) {
  const { rows, matches, count: all, faulty, notes, left_out } = preview;
  const fixed = Object.fromEntries(fixedValues(sheet, preview).map(({ name, value }) => [name, value]));
  const varying = matches.filter(({ column }) => column !== null).map(({ param }) => param.name);
  const names = [...varying, ...Object.keys(fixed)];
  const lead = facts(
    count(all, 'row'),
    rows.length < all && `${rows.length} are shown`,
    faulty > 0 && `${faulty} cannot be played as written`,
  );
  return (
    <Section title="Preview" lead={lead}>
      {varying.length > 0 && rows.length > 0 && (
        <Table
          label="The first rows"
          className="sheet-table"
          head={
            <>
              <Headings names={names} />
              {faulty > 0 && <th>Problem</th>}
            </>
          }
        >
          {rows.map(({ row, params, problem }) => (
            <tr key={row} data-left-out={left_out.includes(row)}>
              <td className="soft">
                {row}
                {left_out.includes(row) && ' (left out)'}
              </td>
              <Values names={names} params={{ ...params, ...fixed }} />
              {faulty > 0 && <td className="sheet-problem">{problem}</td>}
            </tr>
          ))}
        </Table>
      )}
      {notes.length > 0 && (
        <Notice tone="warning">
          <p className="prose">{notes.join('\n')}</p>
        </Notice>
      )}
    </Section>
  );
}

export function Headings({ names }: { names: string[] }) {
  return (
    <>
      <th>Row</th>
      {names.map((name) => (
        <th key={name}>{label(name)}</th>
      ))}
    </>
  );
}

export function Values({ names, params }: { names: string[]; params: Record<string, string | undefined> }) {
  return names.map((name) => (
    <td key={name}>
      {Object.hasOwn(params, name) ? (
        <span className="two-lines sheet-value" data-short={(params[name] ?? '').length <= LONGEST_UNBROKEN}>
          <bdi>{params[name]}</bdi>
        </span>
      ) : (
        <span className="soft">–</span>
      )}
    </td>
  ));
}
