import type { SheetPreview } from '@protocol';
import { DeedDialog } from '../parts/DeedDialog';
import { Table } from '../parts/Table';
import { label } from '../words/names';
import { quoted, unusedColumns } from './fixed';

type Props = { preview: SheetPreview; onAgree: () => void; onClose: () => void };

/** Stands before the first row is sent with a value that no one chose. */
export function AssumedDialog({ preview, onAgree, onClose }: Props) {
  const { assumed } = preview;
  const unused = unusedColumns(preview);
  return (
    <DeedDialog
      risky
      title="The same in every row?"
      leave="No, go back"
      deed="Yes, the same for all"
      work={async () => onAgree()}
      onClose={onClose}
    >
      <p>No column was found for {assumed.length === 1 ? 'this field' : 'these fields'}.</p>
      <Table
        label="What every row gets"
        head={
          <>
            <th>Field</th>
            <th>Every row gets</th>
          </>
        }
      >
        {assumed.map(({ param, value }) => (
          <tr key={param}>
            <td>{label(param)}</td>
            <td>{value ? <bdi>{value}</bdi> : <span className="soft">Nothing</span>}</td>
          </tr>
        ))}
      </Table>
      <p className="prose">
        {unused.length > 0 && `Nothing is taken from ${quoted(unused)}. `}
        To pick a column or another value, go back and look under Columns.
      </p>
    </DeedDialog>
  );
}
