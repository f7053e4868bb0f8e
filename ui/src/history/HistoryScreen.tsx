import type { FoundRun } from '@protocol';
import { FolderInput, HardDrive, History, SearchX } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useNavigation } from '../app/navigation';
import { useLatest } from '../engine/useLatest';
import { Button } from '../parts/Button';
import { Empty } from '../parts/Empty';
import { Problem } from '../parts/Problem';
import { Rows } from '../parts/Row';
import { Screen } from '../parts/Screen';
import { count } from '../words/amounts';
import { isRunChange, useHistory } from './ask';
import { DiskDialog } from './DiskDialog';
import { importRun } from './deeds';
import { WithEarlierTries } from './EarlierTries';
import { Filters } from './Filters';
import { type Chosen, NOTHING_CHOSEN, narrows, toFilter } from './filter';
import { SheetRow } from './HistoryRow';
import { useSheets } from './useSheets';
import './HistoryScreen.css';

const PAGE = 40;
const TYPING_PAUSE = 150;

/** A search outlasts a look at one of the runs that it found. */
let lastChosen = NOTHING_CHOSEN;

export function HistoryScreen() {
  const { go } = useNavigation();
  const [chosen, setChosen] = useState(lastChosen);
  const [asked, setAsked] = useState(chosen);
  const [measuring, setMeasuring] = useState(false);
  useEffect(() => {
    lastChosen = chosen;
    const timer = setTimeout(() => setAsked(chosen), TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [chosen]);

  const pinned = useFound(asked, true);
  const others = useFound(asked, false);
  const shown = pinned.runs && others.runs && pinned.runs.length + others.runs.length;
  const isNarrowed = narrows(asked);

  const actions = (
    <>
      <Button small icon={FolderInput} onClick={() => importRun((run) => go({ screen: 'run', run }))}>
        Import…
      </Button>
      <Button small icon={HardDrive} onClick={() => setMeasuring(true)}>
        Disk use
      </Button>
    </>
  );

  return (
    <Screen title="History" lead="Every run, newest first. Open one to see each step that it took." actions={actions}>
      {(shown !== 0 || isNarrowed || narrows(chosen)) && (
        <Filters chosen={chosen} change={(part) => setChosen({ ...chosen, ...part })} />
      )}
      <Problem failure={others.failure ?? pinned.failure} />
      <p className="spoken" role="status">
        {isNarrowed && shown !== undefined && `${count(shown, 'run')} shown`}
      </p>
      {shown === 0 && (
        <div className="card">
          {isNarrowed ? (
            <Empty icon={SearchX} title="No run matches" text="Try fewer words, or a wider choice above.">
              <Button onClick={() => setChosen(NOTHING_CHOSEN)}>Show all runs</Button>
            </Empty>
          ) : (
            <Empty
              icon={History}
              title="Nothing has run yet"
              text="Give Errand a task, or take the tour to see one done."
            >
              <Button primary onClick={() => go({ screen: 'new-task' })}>
                Start a task
              </Button>
            </Empty>
          )}
        </div>
      )}
      {shown !== undefined && (
        <>
          <Group name="Pinned" named {...pinned} />
          <Group name="Other runs" named={pinned.runs?.length !== 0} {...others} />
        </>
      )}
      {measuring && <DiskDialog onClose={() => setMeasuring(false)} />}
    </Screen>
  );
}

/** Only as many runs are asked for as are shown, so a long history opens as fast as a short one. */
function useFound(chosen: Chosen, pinned: boolean) {
  const [grown, grow] = useState({ chosen, most: PAGE });
  const most = grown.chosen === chosen ? grown.most : PAGE;
  const folds = !narrows(chosen);
  const filter = { ...toFilter(chosen), pinned, folded: folds };
  const { value, failure } = useHistory({ type: 'find', filter, limit: most + 1 }, isRunChange);
  const found = useLatest(value);
  // Of the list that is shown, which may be one choice behind.
  const isFolded = useLatest(value && folds) ?? folds;
  const hasOlder = found !== undefined && (value ? value.length > most : found.length > PAGE);
  const showOlder = hasOlder ? () => grow({ chosen, most: most + PAGE }) : undefined;
  return { runs: failure ? undefined : found?.slice(0, most), isFolded, showOlder, failure };
}

type GroupProps = {
  name: string;
  named: boolean;
  /** The rows of a sheet are one entry, and so are a run and its earlier tries, unless they are being searched. */
  isFolded: boolean;
  runs: FoundRun[] | undefined;
  showOlder: (() => void) | undefined;
};

function Group({ name, named, isFolded, runs, showOlder }: GroupProps) {
  const sheetOf = useSheets(runs ?? []);
  if (!runs?.length) return null;
  return (
    <section className="stack" aria-label={name}>
      {named && <h2 className="soft">{name}</h2>}
      <Rows>
        {runs.map((found) => {
          const sheet = isFolded && sheetOf(found);
          if (sheet) return <SheetRow key={sheet.batch} found={found} sheet={sheet} />;
          return <WithEarlierTries key={found.summary.run} found={found} isFolded={isFolded} />;
        })}
      </Rows>
      <div className="buttons">{showOlder && <Button onClick={showOlder}>Show older runs</Button>}</div>
    </section>
  );
}
