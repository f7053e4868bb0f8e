import type { Route, Routing, RunHead } from '@protocol';
import { Layers } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { ask } from '../engine/request';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { Dialog } from '../parts/Dialog';
import { Problem } from '../parts/Problem';
import { changesSent } from '../play/changesSent';
import { PlayButton } from '../play/PlayButton';
import { draftOf } from '../task/draftOf';
import { count } from '../words/amounts';
import { isLive } from '../words/status';
import './routing.css';

/** Overrules how a run was routed. It leads to a form, so nothing is done a second time by one press. */
export function RouteBar({ head }: { head: RunHead }) {
  const { route, imported, went_on } = head;
  return route && route.verdict !== 'skip' && !imported && !went_on ? <Bar head={head} route={route} /> : null;
}

function Bar({ head, route }: { head: RunHead; route: Route }) {
  const { run, status } = head;
  const { go, setDraft } = useNavigation();
  const { attempt, busy, failure } = useAttempt();
  const [marks, setMarks] = useState(0);
  const routing: Routing = route.verdict === 'run' ? 'adapt' : 'skip';

  function startAnew() {
    setDraft({ ...draftOf(head), routing });
    go({ screen: 'new-task' });
  }

  async function overrule() {
    await ask({ type: 'stop', run });
    const sent = await changesSent(run);
    if (sent > 0) setMarks(sent);
    else startAnew();
  }

  const move = route.verdict === 'run' ? 'ask the model instead' : 'do it without the skill';
  return (
    <section className="route route-bar" data-verdict={route.verdict} aria-label="Use of a skill">
      <Layers size={16} aria-hidden />
      <p>{route.verdict === 'run' ? 'A skill does this task' : 'A skill is the head start'}</p>
      <div className="buttons">
        <Button small busy={busy} onClick={() => attempt(overrule)}>
          {isLive(status) ? `Stop, and ${move}` : move.replace(/^./, (first) => first.toUpperCase())}
        </Button>
        {route.verdict === 'adapt' && route.source_path && !isLive(status) && (
          <PlayButton
            small
            withForm
            after={run}
            script={{ type: 'file', value: route.source_path }}
            title="Play the skill as it is"
          >
            Play the skill
          </PlayButton>
        )}
      </div>
      <Problem failure={failure} />
      {marks > 0 && (
        <Dialog
          title="Start this task again?"
          onClose={() => setMarks(0)}
          onSubmit={startAnew}
          actions={<Button type="submit">Go to the task</Button>}
        >
          <p className="prose">
            This run has already sent {count(marks, 'change')} to the site. A new task does not know that, and could do
            the same again. Look at the site first.
          </p>
        </Dialog>
      )}
    </section>
  );
}
