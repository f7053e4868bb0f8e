import type { Delivered, Delivery, RunHead, RunId } from '@protocol';
import { FolderInput, FolderOpen } from 'lucide-react';
import { useState } from 'react';
import { orTell, tell } from '../history/news';
import { Button } from '../parts/Button';
import { slot } from '../parts/slot';
import { Tick } from '../parts/Tick';
import { askSkills, useSkills } from '../skills/ask';
import { isOfSkill } from '../skills/save/SaveButton';
import { count } from '../words/amounts';
import { isLive } from '../words/status';
import { DeliveryDialog } from './DeliveryDialog';

/** The folder that each run was last delivered to by hand. Its record is closed by then, and cannot keep that. */
const { use: useByHand, ...byHand } = slot<ReadonlyMap<RunId, string>>(new Map());

/** Where a run's files have gone, if anywhere. */
export function DeliveredTo({ head: { run, status, delivered, imported } }: { head: RunHead }) {
  const by_hand = useByHand().get(run) ?? null;
  const folder = by_hand ?? (imported ? undefined : delivered?.folder);
  const reveal = () => orTell('The folder was not opened', () => askSkills({ type: 'reveal_delivered', run, by_hand }));
  if (!folder || isLive(status)) return null;
  return (
    <div className="buttons">
      <p className="soft one-line" title={folder}>
        Delivered to <bdi>{folder}</bdi>
      </p>
      <Button small icon={FolderOpen} onClick={reveal}>
        Show delivered
      </Button>
    </div>
  );
}

export function DeliverButton({ head }: { head: RunHead }) {
  const [isOpen, setOpen] = useState(false);
  if (isLive(head.status)) return null;
  return (
    <>
      <Button small icon={FolderInput} onClick={() => setOpen(true)}>
        Deliver to a folder…
      </Button>
      {isOpen && <DeliverNow head={head} onClose={() => setOpen(false)} />}
    </>
  );
}

function DeliverNow({ head: { run, script: path }, onClose }: { head: RunHead; onClose: () => void }) {
  const script = { type: 'run', value: run } as const;
  const usual = useSkills({ type: 'get_delivery', script });
  const [always, setAlways] = useState(false);
  if (usual.value === undefined && !usual.failure) return null;

  async function deliver(delivery: Delivery) {
    const delivered = await askSkills({ type: 'deliver', run, delivery });
    const { folder, files, warnings } = delivered;
    if (files.length > 0) byHand.set(new Map(byHand.get()).set(run, folder));
    if (always) await askSkills({ type: 'set_delivery', script, delivery });
    tell({ tone: warnings.length > 0 ? 'warning' : 'good', title: summary(delivered), lines: [folder, ...warnings] });
  }

  return (
    <DeliveryDialog start={usual.value ?? null} sample={run} deed="Deliver" onSubmit={deliver} onClose={onClose}>
      {path && isOfSkill(path) && (
        <Tick label="Do this after every run of this skill" value={always} onChange={setAlways} />
      )}
    </DeliveryDialog>
  );
}

function summary({ files }: Delivered): string {
  const skipped = files.filter((file) => file.skipped).length;
  return `Delivered ${count(files.length - skipped, 'new file')}${skipped > 0 ? `, ${skipped} there already` : ''}`;
}
