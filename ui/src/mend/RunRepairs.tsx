import type { RunHead } from '@protocol';
import { skillOf } from '../skills/save/SaveButton';
import { ExpectButton } from './ExpectButton';
import { RepairOffer } from './RepairOffer';
import { RunCheck } from './RunCheck';
import { useRepairs } from './useRepairs';

/** A skill ran to its end, and gave nothing or another shape than its examples. */
export const isFlagged = ({ origin, error }: RunHead) => origin.kind === 'play' && error?.code === 'check_failed';

type Props = { head: RunHead; script: string };

/** What a run that worked leaves to do for its skill: to keep its repair, or else to check a skill that has changed. */
export function RunRepair({ head, script }: Props) {
  return head.mends.length > 0 ? <Offered head={head} script={script} /> : <Check head={head} script={script} />;
}

function Check({ head, script }: Props) {
  const skill = !head.imported && head.origin.kind === 'play' && skillOf(script);
  return skill && <RunCheck head={head} script={script} skill={skill} />;
}

function Offered({ head, script }: Props) {
  const repairs = useRepairs(script);
  const repair = repairs?.repair?.run === head.run ? repairs.repair : undefined;
  // The user's change may have left no place for a mend that was carried over.
  const mayNeedCheck = repairs && !repairs.repair && head.origin.rerun_from !== null;
  return (
    <>
      <RepairOffer script={script} repair={repair} />
      {mayNeedCheck && <Check head={head} script={script} />}
    </>
  );
}

export function RunFlag({ head, script }: Props) {
  const flag = useRepairs(script)?.flag;
  return <ExpectButton script={script} flag={flag?.run === head.run ? flag : undefined} />;
}
