import type { Failure, RunHead } from '@protocol';
import { Hand } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { ask } from '../engine/request';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { Problem } from '../parts/Problem';
import { Tick } from '../parts/Tick';
import { useCollecting } from '../recording/collecting';
import { RecordingBanner } from '../recording/RecordingBanner';
import { SignInBanner } from '../sign-ins/SignInBanner';
import { isByHand } from '../words/status';
import { AddressBar, TabStrip } from './BrowserBars';
import { gestureQueue, type Send } from './gestures';
import { PageInput } from './PageInput';
import { PagePrompt } from './PagePrompt';
import { Stage } from './Stage';
import { useBrowserView } from './useBrowserView';

/** The banner for pointing takes the room of these bars, so that the page stays where the user is about to click. */
function leaveHeight(top: HTMLDivElement) {
  return () => top.parentElement?.style.setProperty('--top-height', `${top.getBoundingClientRect().height}px`);
}

/** The run's browser, with the user at the wheel. */
export function DrivenBrowser({ head: { run, origin, inquiry } }: { head: RunHead }) {
  const view = useBrowserView(run);
  const [refusal, setRefusal] = useState<Failure>();
  const queue = useMemo(() => gestureQueue(run, setRefusal), [run]);
  const { attempt, busy, failure } = useAttempt();
  const isTask = origin.kind === 'task';
  // A task's script would fail without what the user did, unless it hands over to them at this point anyway.
  const [keep, setKeep] = useState(inquiry?.kind.type !== 'hand_over');
  const keys = useRef<HTMLTextAreaElement>(null);
  const address = useRef<HTMLInputElement>(null);

  const toPage = () => keys.current?.focus({ preventScroll: true });
  const tab = view?.tabs.find((each) => each.current);
  const isCovered = useCollecting(run) !== undefined || view?.prompt;
  const place = isCovered || !tab ? undefined : `${tab.url === 'about:blank' ? 'blank' : 'page'} ${tab.key}`;
  useEffect(() => {
    if (place) (place.startsWith('blank') ? address : keys).current?.focus({ preventScroll: true });
  }, [place]);

  // Tab belongs to the page, so F6 leads out of it to the banner's buttons, and back from anywhere.
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== 'F6') return;
      event.preventDefault();
      const isInPage = event.target === keys.current;
      (isInPage ? document.querySelector<HTMLElement>('.live-banner :is(button, input)') : keys.current)?.focus();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  const send: Send = (gesture) => {
    if (!['mouse_move', 'key_up', 'mouse_up'].includes(gesture.type)) setRefusal(undefined);
    queue.send(gesture);
  };

  async function handBack() {
    await queue.drained();
    await ask({ type: 'hand_back', run, keep: isTask && keep });
  }
  const finish = () => attempt(handBack);

  return (
    <>
      <div ref={leaveHeight} className="live-top">
        {origin.kind === 'sign_in' && <SignInBanner busy={busy} finish={finish} />}
        {origin.kind === 'recording' && (
          <RecordingBanner run={run} title={origin.title} busy={busy} finish={finish} drained={queue.drained} />
        )}
        {!isByHand(origin) && (
          <div className="live-banner" data-tone="warning">
            <Hand size={16} aria-hidden />
            <div className="live-banner-words">
              <strong>You are in control</strong>
              <p className="soft">
                Passwords and codes stay out of the steps. Without a mouse, F6 leads here from the page.
              </p>
            </div>
            {isTask && <Tick label="Keep as steps" value={keep} onChange={setKeep} />}
            <Button small primary busy={busy} onClick={finish}>
              Hand back
            </Button>
          </div>
        )}
        {view && <TabStrip view={view} send={send} />}
        {view && <AddressBar view={view} send={send} field={address} toPage={toPage} />}
      </div>
      <Stage run={run}>
        {view && <PageInput view={view} send={send} keys={keys} toAddress={() => address.current?.focus()} />}
        {view?.prompt && <PagePrompt prompt={view.prompt} send={send} />}
        <div className="live-problem">
          <Problem failure={failure ?? refusal} />
        </div>
      </Stage>
    </>
  );
}
