import type { Origin, RunHead } from '@protocol';
import { AppWindow, ArrowLeft, Columns2, Play, Snail } from 'lucide-react';
import { useNavigation } from '../app/navigation';
import { ask } from '../engine/request';
import { useFixing } from '../fix/Fixing';
import { orTell } from '../history/news';
import { RunMenu } from '../history/RunMenu';
import { TakeOverButton } from '../live/TakeOverButton';
import { useHandsOn } from '../live/useHandsOn';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { usePlay } from '../play/usePlay';
import { EarlierRunButton } from '../rerun/EarlierRunButton';
import { BackToSheetButton } from '../sheets/SheetButtons';
import { used } from '../task/used';
import { count, facts } from '../words/amounts';
import { isByHand, isLive, isScripted, statusOf } from '../words/status';
import { givenInShort } from '../words/values';
import { SteerButtons } from './steer/SteerButtons';
import { StopButton } from './steer/StopButton';
import { useNow } from './useNow';
import './RunHeader.css';

export function RunHeader({ head }: { head: RunHead }) {
  const { run, origin, steering } = head;
  const { go } = useNavigation();
  const { made, isAwaited } = useFixing();
  const play = usePlay({ script: { type: 'run', value: run }, title: origin.title });
  const isHandsOn = useHandsOn(head);
  const live = isLive(head.status);
  const now = useNow(live);
  const checked = origin.kind === 'rehearsal' ? origin.parent : null;
  const isSteered = live && !checked && !isHandsOn && !head.taken_over && !isAwaited;
  // “Go on” would play the script as it was. The bar that tells of the change goes on with it.
  const isChanged = made.length > 0 && head.status === 'paused';
  // They tell one run of a skill from the next.
  const values = origin.kind === 'play' && givenInShort(origin.params);
  const canPlay = !live && !checked && head.script !== null;

  const toggleSlowMotion = () =>
    orTell('The speed was not changed', () =>
      ask({ type: 'steer', run, steer: { type: 'slow_motion', on: !steering.slow_motion } }),
    );

  return (
    <header className="run-header">
      <EarlierRunButton origin={origin} />
      <BackToSheetButton origin={origin} />
      <div className="run-header-words">
        <h1 className="one-line" dir="auto" title={head.title}>
          {head.title}
        </h1>
        {values && (
          <p className="run-header-values one-line" title={values}>
            {values}
          </p>
        )}
        <p className="soft two-lines">
          {facts(
            isScripted(origin) && 'Scripted replies, not a model',
            kinship(origin),
            head.imported && 'Imported',
            head.private && 'Private',
            live && steering.slow_motion && 'Slow motion',
            !isByHand(origin) && count(head.steps, 'step'),
            ...used(head, now),
          )}
        </p>
      </div>
      <div className="buttons">
        {head.practice && <Badge tone="quiet" label="Practice run" />}
        <span role="status">
          <Badge {...statusOf(head)} />
        </span>
        {checked && (
          <Button icon={ArrowLeft} onClick={() => go({ screen: 'run', run: checked })}>
            Back to the task
          </Button>
        )}
        {isSteered && !head.queued && <TakeOverButton head={head} />}
        {isSteered && !isChanged && <SteerButtons head={head} />}
        {live && <StopButton head={head} />}
        {canPlay && (
          <Button icon={Play} busy={play.busy} onClick={() => play.start()}>
            Play again
          </Button>
        )}
        {!checked && (
          <RunMenu
            of={head}
            hasScript={canPlay}
            more={[
              isSteered && [Snail, steering.slow_motion ? 'Usual speed' : 'Slow motion', toggleSlowMotion],
              canPlay && [AppWindow, 'Play in a window of its own', () => play.start(true)],
              canPlay && [Columns2, 'Compare with another run', () => go({ screen: 'compare', run })],
            ]}
            onDeleted={() => go({ screen: 'history' })}
          />
        )}
      </div>
      {play.dialog}
    </header>
  );
}

/** How a run stands to the one that it comes from. Where the model goes on, nothing is run again. */
function kinship({ kind, rerun_from, follow_up, max_steps }: Origin): string | false {
  if (kind === 'rehearsal') return 'Rehearsal';
  if (follow_up) return 'Follow-up';
  return rerun_from !== null && (kind === 'task' && max_steps !== null ? 'Continued' : 'Rerun');
}
