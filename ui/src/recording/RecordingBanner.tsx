import type { RunId } from '@protocol';
import { CircleDot, Rows3, TextSelect } from 'lucide-react';
import { Button } from '../parts/Button';
import { CollectDialog } from './CollectDialog';
import { type Collected, pointToCollect, useCollecting } from './collecting';

type Props = { run: RunId; title: string; busy: boolean; finish: () => void; drained: () => Promise<unknown> };

/** Above the live view while the user shows a chore. */
export function RecordingBanner({ run, title, busy, finish, drained }: Props) {
  const collecting = useCollecting(run);
  const point = (sought: Collected) => drained().then(() => pointToCollect(run, sought));
  return (
    <div className="live-banner" data-tone="warning">
      <CircleDot size={16} aria-hidden />
      <div className="live-banner-words">
        <strong>Recording</strong>
        <p className="soft">Without a mouse, F6 leads here from the page.</p>
      </div>
      <div className="buttons">
        <Button small icon={TextSelect} onClick={() => point('value')}>
          Collect a value
        </Button>
        <Button small icon={Rows3} onClick={() => point('rows')}>
          Collect a list or table
        </Button>
        <Button small primary busy={busy} onClick={finish}>
          Finish
        </Button>
      </div>
      {collecting && <CollectDialog collecting={collecting} title={title} />}
    </div>
  );
}
