import type { RunHead } from '@protocol';
import { CircleDot } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { RUN_OPTIONS } from '../engine/request';
import { Button } from '../parts/Button';
import { DeedDialog } from '../parts/DeedDialog';
import { TextField } from '../parts/Field';
import { startByHand, withSignIns } from '../sign-ins/ask';
import { SignInPicker } from '../sign-ins/SignInPicker';
import { useSkills } from '../skills/ask';
import { useNamesake } from './useNamesake';

const REPLACES = 'You have a skill of this name. Save the recording under it, and it becomes the new version.';

export function RecordButton({ small }: { small?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button small={small} icon={CircleDot} onClick={() => setOpen(true)}>
        Record a chore
      </Button>
      {isOpen && <RecordDialog onClose={() => setOpen(false)} />}
    </>
  );
}

/** For a run's chore. If its script is a skill's, the form starts from that skill. */
export function RecordAgainDialog({ head: { script, origin }, onClose }: { head: RunHead; onClose: () => void }) {
  const { value: skills, failure } = useSkills({ type: 'list' });
  if (!skills && !failure) return null;
  const skill = skills?.find(({ source_path }) => source_path === script);
  const like = {
    name: skill?.name ?? origin.title,
    address: origin.start_url ?? skill?.sites[0] ?? '',
    signIns: skill?.sign_ins ?? [],
  };
  return <RecordDialog like={like} onClose={onClose} />;
}

/** `like` is what the form starts with. */
type Props = { like?: { name: string; address: string; signIns: string[] }; onClose: () => void };

export function RecordDialog({ like, onClose }: Props) {
  const { go, draft } = useNavigation();
  const [address, setAddress] = useState(like?.address ?? draft.startUrl);
  const [name, setName] = useState(like?.name ?? '');
  const [signIns, setSignIns] = useState(like?.signIns ?? []);
  const namesake = useNamesake(name);

  async function start() {
    const options = withSignIns(RUN_OPTIONS, signIns);
    go({ screen: 'run', run: await startByHand({ type: 'record', name, address, options }) });
  }

  return (
    <DeedDialog
      title={like ? 'Record it again' : 'Record a chore'}
      deed="Start recording"
      work={start}
      onClose={onClose}
    >
      <p className="soft">
        Do it once yourself, and Errand writes down the steps. It is the real site, so what you order or send is real.
      </p>
      <TextField label="The site's address" placeholder="https://" value={address} onChange={setAddress} />
      <TextField
        label="Name (optional)"
        placeholder="Get this month's invoices"
        hint={namesake && REPLACES}
        value={name}
        onChange={setName}
      />
      <SignInPicker value={signIns} onChange={setSignIns} />
    </DeedDialog>
  );
}
