import type { RowSource } from '@protocol';
import { ClipboardPaste, FileSpreadsheet, FolderOpen, Table2 } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { chooseSheet } from '../engine/fileDialog';
import { useAttempt } from '../engine/useAttempt';
import { useDrops } from '../engine/useDrops';
import { Button } from '../parts/Button';
import { Dialog } from '../parts/Dialog';
import { Field } from '../parts/Field';
import { Problem } from '../parts/Problem';
import { ResultPicker } from './ResultPicker';
import { nameOf } from './words';

type Props = { source: RowSource | undefined; onChange: (source: RowSource) => void };

export function SourcePicker({ source, onChange }: Props) {
  const [dialog, setDialog] = useState<'paste' | 'result'>();
  const { attempt, busy, failure } = useAttempt();
  const isOver = useDrops((path) => onChange({ type: 'file', value: path }));
  usePaste((text) => onChange({ type: 'text', value: text }));
  const close = () => setDialog(undefined);

  async function choose() {
    const path = await chooseSheet();
    if (path !== undefined) onChange({ type: 'file', value: path });
  }

  return (
    <>
      <div className="sheet-source card" data-empty={!source} data-over={isOver}>
        <FileSpreadsheet size={22} strokeWidth={1.5} aria-hidden />
        <p className="prose" dir="auto">
          {source ? nameOf(source) : 'Drop a CSV or Excel file here, or paste rows'}
        </p>
        <div className="buttons">
          <Button small icon={FolderOpen} busy={busy} onClick={() => attempt(choose)}>
            Choose a file…
          </Button>
          <Button small icon={ClipboardPaste} onClick={() => setDialog('paste')}>
            {source?.type === 'text' ? 'Edit the rows…' : 'Paste rows…'}
          </Button>
          <Button small icon={Table2} onClick={() => setDialog('result')}>
            Use a result…
          </Button>
        </div>
      </div>
      <Problem failure={failure} />
      {dialog === 'result' && <ResultPicker onPick={(value) => onChange({ type: 'result', value })} onClose={close} />}
      {dialog === 'paste' && <PasteDialog source={source} onChange={onChange} onClose={close} />}
    </>
  );
}

/** What is pasted outside any field is taken as rows. */
function usePaste(onPaste: (text: string) => void) {
  const paste = useEffectEvent((event: ClipboardEvent) => {
    const text = event.clipboardData?.getData('text/plain');
    if (text?.trim() && !document.activeElement?.closest('input, textarea, dialog')) onPaste(text);
  });
  useEffect(() => {
    const listener = (event: ClipboardEvent) => paste(event);
    document.addEventListener('paste', listener);
    return () => document.removeEventListener('paste', listener);
  }, []);
}

function PasteDialog({ source, onChange, onClose }: Props & { onClose: () => void }) {
  const [text, setText] = useState(source?.type === 'text' ? source.value : '');
  return (
    <Dialog
      wide
      title="Paste rows"
      actions={
        <Button primary type="submit">
          Use these rows
        </Button>
      }
      onSubmit={(close) => {
        if (text.trim()) onChange({ type: 'text', value: text });
        close();
      }}
      onClose={onClose}
    >
      <Field label="Rows" hint="Copy them from a spreadsheet with the row that names the columns, or type one a line.">
        {(control) => (
          <textarea {...control} rows={12} wrap="off" value={text} onChange={(event) => setText(event.target.value)} />
        )}
      </Field>
    </Dialog>
  );
}
