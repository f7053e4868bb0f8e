import type { Gathering } from '@protocol';
import { Crosshair } from 'lucide-react';
import { Button } from '../parts/Button';
import { DeedDialog } from '../parts/DeedDialog';
import { TextField } from '../parts/Field';
import { count } from '../words/amounts';
import { addCollected, type Collecting, pointAtNext, setCollecting } from './collecting';
import { KeptNames } from './KeptNames';
import { useNamesake } from './useNamesake';
import './recording.css';

/** `title` is the recording's. */
export function CollectDialog({ collecting, title }: { collecting: Collecting; title: string }) {
  const { name, gathering } = collecting;
  const namesake = useNamesake(title);
  return (
    <DeedDialog
      title={
        gathering.type === 'value'
          ? 'Collect this value'
          : `Collect ${count(gathering.count, 'row')}${collecting.next ? ', and those on the next pages' : ''}`
      }
      deed="Collect"
      work={() => addCollected(collecting)}
      onClose={() => setCollecting(undefined)}
    >
      {gathering.type === 'value' && (
        <p className="collect-value card two-lines" dir="auto">
          {gathering.text}
        </p>
      )}
      <TextField label="Call it" value={name} onChange={(name) => setCollecting({ ...collecting, name })} />
      {gathering.type === 'rows' && <Columns collecting={collecting} rows={gathering} />}
      {namesake && <KeptNames skill={namesake} of={gathering.type} />}
      {gathering.type === 'rows' && <MorePages collecting={collecting} />}
    </DeedDialog>
  );
}

function Columns({ collecting, rows }: { collecting: Collecting; rows: Extract<Gathering, { type: 'rows' }> }) {
  const { unticked } = collecting;
  const tick = (place: number, ticked: boolean) =>
    setCollecting({ ...collecting, unticked: ticked ? unticked.filter((it) => it !== place) : [...unticked, place] });
  function rename(place: number, name: string) {
    const columns = rows.columns.map((column, at) => (at === place ? { ...column, name } : column));
    setCollecting({ ...collecting, gathering: { ...rows, columns } });
  }
  return (
    <fieldset className="collect-columns">
      <legend>Columns</legend>
      {[...rows.columns.entries()].map(([place, { name, samples }]) => (
        <div key={place}>
          <input
            type="checkbox"
            aria-label={`Collect ${name}`}
            checked={!unticked.includes(place)}
            onChange={(event) => tick(place, event.target.checked)}
          />
          <input
            className="control"
            aria-label={`Name of column ${place + 1}`}
            value={name}
            onChange={(event) => rename(place, event.target.value)}
          />
          <span className="soft one-line" dir="auto" title={samples.join('\n')}>
            {samples.filter(Boolean).join(', ')}
          </span>
        </div>
      ))}
    </fieldset>
  );
}

function MorePages({ collecting }: { collecting: Collecting }) {
  const { next } = collecting;
  return (
    <div className="collect-more">
      <p>{next ? `Presses “${next.name}” until the last page.` : 'Does it go on over more pages?'}</p>
      <Button
        small
        icon={next ? undefined : Crosshair}
        onClick={() => (next ? setCollecting({ ...collecting, next: undefined }) : pointAtNext(collecting))}
      >
        {next ? 'Only this page' : 'Point at “Next”'}
      </Button>
    </div>
  );
}
