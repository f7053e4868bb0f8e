import type { RunHead } from '@protocol';
import { FileText } from 'lucide-react';
import { DeliverButton, DeliveredTo } from '../../delivery/RunDelivery';
import { useAnswer } from '../../engine/useAnswer';
import { Empty } from '../../parts/Empty';
import { Problem } from '../../parts/Problem';
import { RevealButton } from '../../parts/RevealButton';
import { count, size } from '../../words/amounts';
import { compareWords } from '../../words/order';
import { isLive } from '../../words/status';
import './FilesPanel.css';

export function FilesPanel({ head }: { head: RunHead }) {
  const { run, status } = head;
  const { value: files, failure } = useAnswer(
    { type: 'list_files', run },
    (event) => event.type === 'run_changed' && event.run === run,
  );
  if (!files) return <Problem failure={failure} />;
  if (files.length === 0) {
    return (
      <Empty
        icon={FileText}
        title={isLive(status) ? 'No files yet' : 'No files'}
        text="What a run downloads or writes is listed here."
      />
    );
  }
  return (
    <div className="files stack">
      <div className="buttons">
        <p className="soft">{count(files.length, 'file')}</p>
        <DeliverButton head={head} />
        <RevealButton what={{ type: 'files', value: run }}>Show in folder</RevealButton>
      </div>
      <DeliveredTo head={head} />
      <ul className="card">
        {files
          .toSorted((one, other) => compareWords(one.name, other.name))
          .map(({ name, bytes }) => (
            <li key={name}>
              <FileText size={16} strokeWidth={1.75} aria-hidden />
              <bdi className="prose">{name}</bdi>
              <span className="soft">{size(bytes)}</span>
            </li>
          ))}
      </ul>
    </div>
  );
}
