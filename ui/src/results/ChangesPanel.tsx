import type { CardId, ChangedRow, PastResult, ResultRef, TableChanges } from '@protocol';
import { GitCompareArrows } from 'lucide-react';
import { useState } from 'react';
import { Awaited } from '../parts/Awaited';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { Empty } from '../parts/Empty';
import { More } from '../parts/More';
import { Table } from '../parts/Table';
import { Some } from '../parts/Value';
import { count, facts, moment } from '../words/amounts';
import { label } from '../words/names';
import { useResults } from './ask';
import { MatchDialog } from './MatchDialog';
import { Cell } from './report/Cell';
import { isSame } from './words';

const KINDS = {
  added: { label: 'New', tone: 'good' },
  altered: { label: 'Changed', tone: 'busy' },
  gone: { label: 'Gone', tone: 'bad' },
} as const;

export function ChangesPanel({ card, of, results }: { card: CardId; of: ResultRef; results: PastResult[] }) {
  const before = results
    .slice(results.findIndex((it) => isSame(it.of, of)) + 1)
    .filter((it) => it.is_usable && !isSame(it.of, of));
  const [place, setPlace] = useState(0);
  const earlier = before[place];
  if (!earlier) {
    return (
      <Empty
        icon={GitCompareArrows}
        title="Nothing to compare with"
        text="This is the first result. After the next one, what changed is shown here."
      />
    );
  }
  return (
    <div className="stack">
      <label className="result-choice">
        Compared with
        <select className="control" value={place} onChange={(event) => setPlace(Number(event.target.value))}>
          {before.map((it, at) => (
            <option key={JSON.stringify(it.of)} value={at}>
              {facts(moment(it.at), at === 0 && 'the one before')}
            </option>
          ))}
        </select>
      </label>
      <Compared card={card} earlier={earlier.of} later={of} />
    </div>
  );
}

function Compared({ card, earlier, later }: { card: CardId; earlier: ResultRef; later: ResultRef }) {
  const { value: changes, failure } = useResults({ type: 'compare', earlier, later });
  if (!changes) return <Awaited failure={failure} />;
  const section = (table: TableChanges) => (
    <TableSection key={`${table.name} ${table.single}`} card={card} table={table} />
  );
  const same = changes.tables.filter((table) => !hasChanged(table));
  return (
    <>
      <h2 className="report-headline" role="status">
        {changes.summary}
      </h2>
      {changes.tables.filter(hasChanged).map(section)}
      {same.length > 0 && <More label="What stayed the same">{same.map(section)}</More>}
    </>
  );
}

function hasChanged({ added, altered, gone, new_columns, gone_columns }: TableChanges): boolean {
  return [added, altered, gone, new_columns, gone_columns].some((all) => all.length > 0);
}

function TableSection({ card, table }: { card: CardId; table: TableChanges }) {
  const [editing, setEditing] = useState(false);
  const { title, columns, rule, single, repeated_keys } = table;
  const names = (all: string[], joint = ', ') => all.map(label).join(joint);
  const rows = (['added', 'altered', 'gone'] as const).flatMap((kind) => table[kind].map((row) => ({ kind, row })));
  const how = facts(
    single && rows.length === 0 && names(columns.filter((name) => !rule.ignored.includes(name))),
    rule.key.length > 0 &&
      `Rows are matched by ${names(rule.key, ' and ')}${table.key_is_proposed ? " (Errand's guess)" : ''}`,
    rule.ignored.length > 0 && `Ignoring ${names(rule.ignored)}`,
    table.new_columns.length > 0 && `New columns: ${names(table.new_columns)}`,
    table.gone_columns.length > 0 && `Columns that went: ${names(table.gone_columns)}`,
    repeated_keys > 0 && `${count(repeated_keys, 'row')} cannot be told from another in this way`,
  );
  return (
    <section className="report-section card stack" aria-label={title || 'Changes'}>
      <header>
        <div>
          {title && <h3 dir="auto">{title}</h3>}
          <p className="soft">{how}</p>
        </div>
        {columns.length > 0 && (
          <Button small aria-description={title} onClick={() => setEditing(true)}>
            {single ? 'Ignore…' : 'Change matching…'}
          </Button>
        )}
      </header>
      {single && rows.map(({ row }) => <Fields key={row.label} columns={columns} row={row} />)}
      {!single && rows.length > 0 && (
        <Some items={[...rows.entries()]} atFirst={100} noun="row">
          {(some) => (
            <Table
              label={`Changed rows of ${title || 'the table'}`}
              className="report-table"
              head={
                <>
                  <th>
                    <span className="spoken">Change</span>
                  </th>
                  {columns.map((name) => (
                    <th key={name}>{label(name)}</th>
                  ))}
                </>
              }
            >
              {some.map(([place, { kind, row }]) => (
                <tr key={place} data-change={kind}>
                  <td>
                    <Badge {...KINDS[kind]} />
                  </td>
                  {columns.map((name, at) => (
                    <td key={name}>
                      <Altered row={row} at={at} />
                    </td>
                  ))}
                </tr>
              ))}
            </Table>
          )}
        </Some>
      )}
      {editing && <MatchDialog card={card} table={table} onClose={() => setEditing(false)} />}
    </section>
  );
}

function Fields({ columns, row }: { columns: string[]; row: ChangedRow }) {
  return (
    <dl className="value-fields">
      {row.was.map(([at]) => (
        <div key={at}>
          <dt>{label(columns[at] ?? '')}</dt>
          <dd>
            <Altered row={row} at={at} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Altered({ row, at }: { row: ChangedRow; at: number }) {
  const was = row.was.find(([place]) => place === at);
  if (!was) return <Cell value={row.cells[at]} />;
  return (
    <span className="result-altered">
      <del>
        <Cell value={was[1]} />
      </del>
      {' → '}
      <ins>
        <Cell value={row.cells[at]} />
      </ins>
    </span>
  );
}
