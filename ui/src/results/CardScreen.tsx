import type { CardId, ResultCard, ResultPast, ResultRef, RunId } from '@protocol';
import * as Tabs from '@radix-ui/react-tabs';
import { FolderOpen } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { useLatest } from '../engine/useLatest';
import { Awaited } from '../parts/Awaited';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { More } from '../parts/More';
import { Notice } from '../parts/Notice';
import { ScreenColumn, ScreenHeader } from '../parts/Screen';
import { ScheduleButton } from '../schedules/ScheduleButton';
import { Schedules } from '../schedules/Schedules';
import { facts, moment } from '../words/amounts';
import { changesCards, useFolderWatch, useResults } from './ask';
import { ChangesPanel } from './ChangesPanel';
import { ChartPanel } from './ChartPanel';
import { open } from './deeds';
import { EarlierPanel } from './EarlierPanel';
import { RefreshButton } from './RefreshButton';
import { ResultActions } from './ResultActions';
import { Report } from './report/Report';
import { freshness, HEALTH, isSame, stateOf } from './words';
import './results.css';

const PAGE = 50;
const TABS = {
  result: 'Result',
  changes: 'What changed',
  chart: 'Chart',
  earlier: 'Earlier results',
  schedules: 'Schedules',
};

export function CardScreen({ card, changesOf }: { card: CardId; changesOf?: RunId }) {
  const [limit, setLimit] = useState(PAGE);
  const { value, failure } = useResults({ type: 'get_past', card, limit }, changesCards);
  const past = useLatest(value);
  useFolderWatch();
  return (
    <ScreenColumn wide back={['All results', { screen: 'results' }]}>
      {(!past || failure) && <Awaited failure={failure} />}
      {past && !failure && (
        <>
          <Heading card={past.card} />
          <Views past={past} changesOf={changesOf} showOlder={() => setLimit(limit + PAGE)} />
        </>
      )}
    </ScreenColumn>
  );
}

/** A folder's script is not trusted until it has been played. */
function targetOf({ result, refresh }: ResultCard) {
  return result && refresh && refresh.type !== 'script' ? refresh : undefined;
}

function Heading({ card }: { card: ResultCard }) {
  const { go } = useNavigation();
  const { title, about, trouble, troubled_run: run, folder, refresh } = card;
  const { label, tone } = HEALTH[card.health];
  const target = targetOf(card);
  const actions = (
    <>
      <span role="status">
        <Badge {...stateOf(card)} />
      </span>
      {folder !== null && (
        <Button
          icon={FolderOpen}
          aria-label="Show its folder"
          title="Show its folder"
          onClick={() => open({ type: 'folder', name: folder })}
        />
      )}
      {refresh?.type === 'group' && (
        <Button onClick={() => go({ screen: 'group', group: refresh.group })}>Open group</Button>
      )}
      {target && target.type !== 'group' && <ScheduleButton target={target}>Schedule…</ScheduleButton>}
      <RefreshButton card={card} />
    </>
  );
  return (
    <>
      <ScreenHeader title={title} lead={facts(freshness(card), ...about)} actions={actions} />
      {trouble && (
        <Notice tone={tone} title={label} role="status">
          <p className="prose">{trouble}</p>
          <div className="buttons">
            {run && (
              <Button small onClick={() => go({ screen: 'run', run })}>
                See what happened
              </Button>
            )}
          </div>
        </Notice>
      )}
    </>
  );
}

function Views({ past, changesOf, showOlder }: { past: ResultPast; changesOf?: RunId; showOlder: () => void }) {
  const { card } = past;
  const asked = past.results.find(({ of }) => of.type === 'run' && of.run === changesOf)?.of;
  const [chosen, choose] = useState(asked && !isSame(asked, card.result) ? asked : undefined);
  const [tab, setTab] = useState(asked && (chosen || card.has_changed) ? 'changes' : 'result');
  const of = chosen ?? card.result;
  const isEarlier = !isSame(of, card.result);
  const at = past.results.find((it) => isSame(it.of, of))?.at;
  const show = (result: ResultRef) => {
    choose(isSame(result, card.result) ? undefined : result);
    setTab('result');
  };
  const target = targetOf(card);
  const panels = {
    result: of && <ResultView key={JSON.stringify(of)} of={of} said={card.trouble} task={past.task} />,
    changes: of && <ChangesPanel key={JSON.stringify(of)} card={card.id} of={of} results={past.results} />,
    chart: of && <ChartPanel key={card.at} card={card.id} show={show} />,
    earlier: <EarlierPanel past={past} show={show} showOlder={showOlder} />,
    schedules: target && <Schedules target={target} />,
  };
  const names = (Object.keys(TABS) as (keyof typeof TABS)[]).filter((name) => panels[name]);
  return (
    <Tabs.Root className="stack result-views" value={of ? tab : 'earlier'} onValueChange={setTab}>
      <Tabs.List className="run-tabs" aria-label="Views of the result">
        {names.map((name) => (
          <Tabs.Trigger key={name} value={name}>
            {TABS[name]}
            {name === 'changes' && card.has_changed && !isEarlier && (
              <span className="result-dot" role="img" aria-label="Something has changed" />
            )}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {isEarlier && (
        <div className="result-earlier buttons">
          <p>This is an earlier result{at !== undefined && `: ${moment(at)}`}.</p>
          <Button small onClick={() => choose(undefined)}>
            Show the newest
          </Button>
        </div>
      )}
      {names.map((name) => (
        <Tabs.Content key={name} value={name}>
          {panels[name]}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}

/** `said` is what the screen says already. */
function ResultView({ of, said, task }: { of: ResultRef; said: string | null; task: string | null }) {
  const { go } = useNavigation();
  const { value: shown, failure } = useResults(
    { type: 'show', of },
    (event) => of.type === 'round' && changesCards(event),
  );
  if (!shown) return <Awaited failure={failure} />;
  return (
    <div className="stack">
      <ResultActions of={of} shown={shown}>
        {of.type === 'run' && (
          <Button small onClick={() => go({ screen: 'run', run: of.run })}>
            Open run
          </Button>
        )}
        <span className="soft">{moment(shown.at)}</span>
      </ResultActions>
      {shown.answer && !shown.report.headline && (
        <p className="run-sheet card prose" dir="auto">
          {shown.answer}
        </p>
      )}
      <Report of={of} shown={{ ...shown, warnings: shown.warnings.filter((it) => !said?.includes(it)) }} />
      {task && (
        <More label="The task">
          <p className="prose" dir="auto">
            {task}
          </p>
        </More>
      )}
    </div>
  );
}
