import type { Card, RunId } from '@protocol';
import * as Tabs from '@radix-ui/react-tabs';
import { useState } from 'react';
import { ConsentCard } from '../consent/ConsentCard';
import { ChangeBar } from '../fix/ChangeBar';
import { Fixing } from '../fix/Fixing';
import { StuckCard } from '../fix/StuckCard';
import { QueueCard } from '../history/QueueCard';
import { useLiveInFront } from '../live/useHandsOn';
import { RunRepair } from '../mend/RunRepairs';
import { Problem } from '../parts/Problem';
import { Screen } from '../parts/Screen';
import { RecordingGuide } from '../recording/RecordingGuide';
import { ScriptPanel } from '../script/ScriptPanel';
import { PrivateNotice } from '../secrets/privacy';
import { useFollowIntoWindow } from '../sign-ins/useFollowIntoWindow';
import { InquiryCard } from '../task/InquiryCard';
import { TaskColumn } from '../task/TaskColumn';
import { isLive } from '../words/status';
import { BrowserPanel } from './browser/BrowserPanel';
import { type Choice, openCard, resolve, stepOf } from './choice';
import { Ending } from './ending/Ending';
import { RunHeader } from './RunHeader';
import { StepsAhead } from './steer/StepsAhead';
import { DetailsPanel } from './tabs/DetailsPanel';
import { FilesPanel } from './tabs/FilesPanel';
import { ResultPanel } from './tabs/ResultPanel';
import { ActivityCard } from './timeline/ActivityCard';
import { Timeline } from './timeline/Timeline';
import { useOpenCard } from './useActions';
import { useRun } from './useRun';
import './RunScreen.css';

const TABS = ['Browser', 'Script', 'Result', 'Files', 'Details'] as const;

const NO_CARDS: Card[] = [];

export type Tab = (typeof TABS)[number];

export function RunScreen({ run, step }: { run: RunId; step?: number }) {
  const { view, thinking, failure } = useRun(run);
  const [choice, choose] = useState<Choice | undefined>(step === undefined ? undefined : { card: step });
  const [tab, setTab] = useState<Tab>('Browser');
  const open = view && openCard(view.head, view.cards, choice);
  const cards = useOpenCard(run, view?.cards ?? NO_CARDS, open);
  useLiveInFront(run, view?.head, () => {
    setTab('Browser');
    choose(undefined);
  });
  useFollowIntoWindow(view?.head);

  if (!view) {
    return (
      failure && (
        <Screen title="This run could not be opened" lead="Your other runs are in History.">
          <Problem failure={failure} />
        </Screen>
      )
    );
  }

  const { head } = view;
  const chosen = resolve(choice, cards);
  const panels = {
    Browser: <BrowserPanel head={head} cards={cards} choice={choice} choose={choose} />,
    Script: <ScriptPanel head={head} chosen={chosen} />,
    Result: <ResultPanel head={head} />,
    Files: <FilesPanel head={head} />,
    Details: <DetailsPanel head={head} cards={cards} chosen={chosen} />,
  };

  function showStep(number: number) {
    const card = cards.find((it) => stepOf(it)?.number === number);
    choose(card && { card: card.index });
    setTab('Browser');
  }

  const screen = (
    <div className="run">
      <RunHeader head={head} />
      <TaskColumn head={head}>
        <Timeline head={head} cards={cards} open={open} choice={choice} choose={choose}>
          <Problem failure={failure} />
          {head.origin.kind === 'recording' && head.taken_over && isLive(head.status) && <RecordingGuide />}
          {head.queued && <QueueCard />}
          {head.activity && <ActivityCard activity={head.activity} thinking={thinking} origin={head.origin} />}
          {head.question && <ConsentCard key={head.question.id} run={run} question={head.question} />}
          {head.inquiry && <InquiryCard key={head.inquiry.id} head={head} inquiry={head.inquiry} />}
          {isLive(head.status) && head.origin.kind === 'play' && <StuckCard />}
          {isLive(head.status) && head.origin.kind === 'play' && <StepsAhead head={head} cards={cards} />}
          {/* It is there before the ending is, or a screen reader would not say it. */}
          <div aria-live="polite">
            {!isLive(head.status) && <Ending head={head} showTab={setTab} showStep={showStep} />}
          </div>
          {head.status === 'succeeded' && head.script && <RunRepair head={head} script={head.script} />}
          <PrivateNotice head={head} />
        </Timeline>
      </TaskColumn>
      <Tabs.Root className="run-side" value={tab} onValueChange={(name) => setTab(name as Tab)}>
        <Tabs.List className="run-tabs" aria-label="Views of the run">
          {TABS.map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <ChangeBar />
        {TABS.map((name) => (
          <Tabs.Content key={name} value={name} className="run-panel">
            {panels[name]}
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </div>
  );
  return (
    <Fixing head={head} cards={cards} onShowScript={() => setTab('Script')}>
      {screen}
    </Fixing>
  );
}
