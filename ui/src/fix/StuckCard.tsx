import type { ActionView, Stuck } from '@protocol';
import { Crosshair } from 'lucide-react';
import { useEffect, useState } from 'react';
import { ask } from '../engine/request';
import { useHandsOn } from '../live/useHandsOn';
import { Button } from '../parts/Button';
import { Notice } from '../parts/Notice';
import { stepOf } from '../run/choice';
import { useActions } from '../run/useActions';
import { useFix } from './askFix';
import { useFixing } from './Fixing';

/** By then a skill has mended most of what it can mend by itself. */
const PATIENCE_MS = 4000;
const LOOK_AGAIN_MS = 1000;

const TITLES: Record<Stuck, (it: string) => string> = {
  missing: (it) => `Still looking for ${it}`,
  out_of_reach: (it) => `Still waiting for ${it}, which is hidden or covered`,
  disabled: (it) => `Still waiting for ${it}, which is switched off`,
};

/** Says what a playing script waits for, and lets the user point at it before its time is up. The wait goes on. */
export function StuckCard() {
  const { head, cards } = useFixing();
  const isHandsOn = useHandsOn(head);
  const card = cards.findLast(stepOf);
  const running = useActions(head.run, card?.index).filter(({ status }) => status === 'running');
  const action = running.findLast(nameIn) ?? running.at(-1);
  const isWatched = head.status === 'running' && !head.elsewhere && !isHandsOn;
  return (
    <div className="stuck" role="status">
      {isWatched && action && <Wait key={action.began} action={action} />}
    </div>
  );
}

const nameIn = ({ sentence }: ActionView) => sentence.find(({ type }) => type === 'target')?.text;

function Wait({ action }: { action: ActionView }) {
  const { head, pointNow, work } = useFixing();
  const [stuck, setStuck] = useState<Stuck | null>(null);
  const place = useFix(head.run, stuck ? { type: 'find_action', action: action.began } : undefined).value;

  useEffect(() => {
    let wanted = true;
    let timer = setTimeout(look, PATIENCE_MS);
    async function look() {
      // A browser that has gone ends its run, whose screen then says why.
      const found = await ask({ type: 'get_stuck', run: head.run }).catch(() => null);
      if (!wanted) return;
      setStuck(found);
      timer = setTimeout(look, LOOK_AGAIN_MS);
    }
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [head.run]);

  if (!stuck) return null;
  const name = nameIn(action);
  return (
    <Notice tone="warning" title={TITLES[stuck](name ? `“${name}”` : 'what this step needs')}>
      <p>The page may only be slow, so Errand goes on waiting.</p>
      {place?.is_aimed && (
        <>
          <p>If the site has changed, show Errand what to use now.</p>
          <div className="buttons">
            <Button small primary icon={Crosshair} busy={work.busy} onClick={() => pointNow(action)}>
              Point at it now
            </Button>
          </div>
        </>
      )}
    </Notice>
  );
}
