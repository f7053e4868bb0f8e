import type { Welcome } from '@protocol';
import { type KeyboardEvent, useEffect, useId, useRef, useState } from 'react';
import { NO_DRAFT, useNavigation } from '../app/navigation';
import { ask } from '../engine/request';
import { useAttempt } from '../engine/useAttempt';
import { runOptions } from '../live/visible';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { Field, TextField } from '../parts/Field';
import { Problem } from '../parts/Problem';
import { withReach } from '../reach/sites';
import { RouteChoice } from '../routing/RouteChoice';
import { routeOf, useRouted, withRouting } from '../routing/useRouted';
import { withPrivacy } from '../secrets/privacy';
import { withSignIns } from '../sign-ins/ask';
import { SignInPicker } from '../sign-ins/SignInPicker';
import { MoreOptions, optionsSet } from './MoreOptions';
import { Suggestions } from './Suggestions';
import './TaskForm.css';

export function TaskForm({ welcome }: { welcome: Welcome | undefined }) {
  const { go, draft, setDraft } = useNavigation();
  const { attempt, busy, failure } = useAttempt();
  const [showsMore, setShowsMore] = useState(optionsSet(draft) !== '');
  const more = useId();
  const taskBox = useRef<HTMLTextAreaElement>(null);
  const hasBrowser = !welcome?.browser_problem;
  // Also when a browser turns up, which takes away the button that had the keyboard.
  useEffect(() => {
    if (hasBrowser) taskBox.current?.focus({ preventScroll: true });
  }, [hasBrowser]);
  const routed = useRouted(draft);
  const bySkill = routed?.route.verdict === 'run';
  const needsModel = welcome?.model === null && !bySkill;
  const shop = welcome?.is_newcomer && hasBrowser && welcome.practice_url;

  async function start() {
    const { task, startUrl, visible = false, practice = false, signIns = [], isPrivate, reach } = draft;
    const chosen = withPrivacy(withSignIns(withRouting(runOptions(visible), draft), signIns), isPrivate);
    const options = withReach({ ...chosen, practice }, reach);
    const run = await ask({ type: 'start_task', task, start_url: startUrl.trim() || null, task_id: null, options });
    setDraft(NO_DRAFT);
    go({ screen: 'run', run });
  }

  /** What is shown of the route may be a few keys behind, so it is asked for again. */
  const lacksModel = async () => welcome?.model === null && (await routeOf(draft))?.route.verdict !== 'run';

  function suggest(task: string, startUrl: string) {
    setDraft({ ...draft, task, startUrl });
    taskBox.current?.focus();
  }

  function submitOnControlEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
  }

  return (
    <form
      className="task-form card stack"
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(async () => ((await lacksModel()) ? go({ screen: 'settings' }) : start()));
      }}
    >
      <Field label="Task">
        {(control) => (
          <textarea
            {...control}
            ref={taskBox}
            rows={shop ? 2 : 3}
            dir="auto"
            placeholder="Find the cheapest steel kettle under $40"
            value={draft.task}
            onChange={(event) => setDraft({ ...draft, task: event.target.value })}
            onKeyDown={submitOnControlEnter}
          />
        )}
      </Field>
      {shop && <Suggestions typed={draft.task} onChoose={(task) => suggest(task, shop)} />}
      <TextField
        label="Start address (optional)"
        placeholder="The site to begin at, such as shop.example"
        hint={shop === draft.startUrl ? 'This is the pretend shop. Change it for a task elsewhere.' : null}
        value={draft.startUrl}
        onChange={(startUrl) => setDraft({ ...draft, startUrl })}
      />
      <RouteChoice routed={routed} />
      <SignInPicker value={draft.signIns ?? []} onChange={(signIns) => setDraft({ ...draft, signIns })} />
      <div className="buttons">
        <button
          type="button"
          className="unfolder soft"
          aria-expanded={showsMore}
          aria-controls={more}
          onClick={() => setShowsMore(!showsMore)}
        >
          More options
        </button>
        {!showsMore && optionsSet(draft) && <Badge tone="busy" label={optionsSet(draft)} />}
      </div>
      {showsMore && <MoreOptions id={more} />}
      {failure?.message !== welcome?.browser_problem?.message && <Problem failure={failure} />}
      <footer>
        <p className="soft">
          {needsModel &&
            'A typed task needs an AI model, and is kept while you connect one. Or record the chore yourself, below.'}
          {bySkill && 'No model is used, so this costs nothing.'}
          {welcome?.model && !bySkill && `Uses ${welcome.model}, which is sent your task and what the pages show.`}
        </p>
        <Button primary={!needsModel || draft.task !== ''} type="submit" busy={busy}>
          {needsModel ? 'Connect a model' : 'Start'}
        </Button>
      </footer>
    </form>
  );
}
