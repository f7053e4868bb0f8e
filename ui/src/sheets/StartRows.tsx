import type { BatchId, Sheet, SheetPreview } from '@protocol';
import { FlaskConical, Play } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { RUN_OPTIONS } from '../engine/request';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { ChoiceField, TextField } from '../parts/Field';
import { More } from '../parts/More';
import { Notice } from '../parts/Notice';
import { Problem } from '../parts/Problem';
import { Section } from '../parts/Screen';
import { Value } from '../parts/Value';
import { signedIn } from '../play/signedIn';
import { PrivateChoice, withPrivacy } from '../secrets/privacy';
import { AddSignInDialog } from '../sign-ins/AddSignInDialog';
import { SignInPicker } from '../sign-ins/SignInPicker';
import { count } from '../words/amounts';
import { label } from '../words/names';
import { isLive } from '../words/status';
import { AssumedDialog } from './AssumedDialog';
import { askBatches, useBatch } from './ask';
import { changeDraft, forgetDraft, useDraft } from './draft';
import { fixedValues, quoted, unusedColumns } from './fixed';
import { MarkButton } from './MarkButton';
import { AlreadySent, DoneSingly, Earlier } from './PlayedBefore';
import { SiteButton } from './SiteButton';
import { UnderWay } from './UnderWay';
import { inRanges, standingOfRow } from './words';

const AT_ONCE = [
  ['', 'A few'],
  ['1', 'One, in order'],
  ['2', '2'],
  ['4', '4'],
  ['8', '8'],
] as const;

const PACES = [
  ['', 'At most a row a second'],
  ['3', 'A row every 3 seconds'],
  ['10', 'A row every 10 seconds'],
  ['60', 'A row a minute'],
  ['0', 'No waiting'],
] as const;

type Props = {
  sheet: Sheet;
  preview: SheetPreview;
  isCurrent: boolean;
  /** Those that the script has of its own. */
  signIns: string[];
};

export function StartRows({ sheet, preview, isCurrent, signIns }: Props) {
  const { go } = useNavigation();
  const draft = useDraft();
  const { attempt, busy, failure } = useAttempt();
  const { problem, earlier, done_singly, already_sent, assumed, to_try, to_play } = preview;
  const [asking, setAsking] = useState<'try' | 'run'>();
  const isReady = isCurrent && !problem;

  const start = (only_rows: number[]) =>
    askBatches({
      type: 'start',
      sheet,
      options: {
        run: withPrivacy(signedIn(RUN_OPTIONS, draft.signIns), draft.isPrivate),
        at_once: draft.atOnce ? Number(draft.atOnce) : null,
        pace_seconds: draft.pace ? Number(draft.pace) : null,
        only_rows,
        retry_failed: false,
        redo_rows: [],
        out: null,
      },
    });

  async function tryRow() {
    if (to_try === null) return;
    const trial = { batch: await start([to_try]), row: to_try };
    changeDraft({ trial, startOver: false });
  }

  async function runAll() {
    go({ screen: 'sheets', batch: await start([]) });
    forgetDraft();
  }

  const deeds = { try: tryRow, run: runAll };

  function press(deed: keyof typeof deeds) {
    if (!isReady) return;
    if (assumed.length > 0 && (deed === 'try' || to_play > 0)) setAsking(deed);
    else attempt(deeds[deed]);
  }

  function agree(deed: keyof typeof deeds) {
    changeDraft({ columns: { ...sheet.columns, ...Object.fromEntries(assumed.map(({ param }) => [param, null])) } });
    attempt(deeds[deed]);
  }

  return (
    <Section title="Run">
      <SignIns value={draft.signIns ?? signIns} />
      <More label="More options">
        <div className="sheet-fields">
          <ChoiceField
            label="Rows at once"
            value={draft.atOnce}
            options={AT_ONCE}
            onChange={(atOnce) => changeDraft({ atOnce })}
          />
          <ChoiceField
            label="Pace for each site"
            value={draft.pace}
            options={PACES}
            onChange={(pace) => changeDraft({ pace })}
          />
        </div>
        <PrivateChoice value={draft.isPrivate} onChange={(isPrivate) => changeDraft({ isPrivate })} />
      </More>
      {draft.trial && <Trial key={`${draft.trial.batch} ${draft.trial.row}`} {...draft.trial} />}
      {earlier && (earlier.batch !== draft.trial?.batch || earlier.kept > 1) && (
        <Earlier earlier={earlier} startOver={draft.startOver} />
      )}
      {!problem && <Unmatched sheet={sheet} preview={preview} />}
      {done_singly.length > 0 && <DoneSingly rows={done_singly} startOver={draft.startOver} />}
      {already_sent.length > 0 && <AlreadySent sent={already_sent} isPlayed={draft.playsSent} />}
      <div className="sheet-fields">
        <TextField
          label="Rows to leave out"
          hint={leftOutWords(preview.left_out, Boolean(earlier || draft.trial))}
          value={draft.leave_out}
          onChange={(leave_out) => changeDraft({ leave_out })}
        />
      </div>
      <Problem failure={failure} />
      <div className="buttons">
        {to_try !== null && (
          <Button icon={FlaskConical} busy={busy || !isReady} onClick={() => press('try')}>
            Try row {to_try}
          </Button>
        )}
        <Button primary icon={Play} busy={busy || !isReady} onClick={() => press('run')}>
          {runWords(to_play, preview.count)}
        </Button>
        <p className="soft" role="status">
          {!problem && to_try !== null && 'A tried row is done for real, and is not done again with the rest.'}
          {problem?.code === 'needs_user' && 'First answer the question above.'}
          {problem &&
            problem.code !== 'needs_user' &&
            (problem.detail ? 'First settle the columns above.' : problem.message)}
        </p>
      </div>
      {asking && <AssumedDialog preview={preview} onAgree={() => agree(asking)} onClose={() => setAsking(undefined)} />}
    </Section>
  );
}

function SignIns({ value }: { value: string[] }) {
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <SignInPicker value={value} onChange={(signIns) => changeDraft({ signIns })} />
      {value.length === 0 && (
        <div className="buttons">
          <p className="soft">
            Each row starts signed out. Add a sign-in if the site needs one and the skill does not sign in itself.
          </p>
          <Button small onClick={() => setAdding(true)}>
            Add a sign-in
          </Button>
        </div>
      )}
      {isAdding && <AddSignInDialog onClose={() => setAdding(false)} />}
    </>
  );
}

function leftOutWords(rows: number[], hasBegun: boolean): string {
  if (rows.length === 0) return 'By their numbers, such as 4, 7-9.';
  const which = rows.length === 1 ? `Row ${rows[0]} is` : `Rows ${inRanges(rows)} are`;
  return `${which} left out.${hasBegun ? ' To undo that for a sheet that has begun, open it in Sheets.' : ''}`;
}

function runWords(left: number, all: number): string {
  if (left === 0 && all > 0) return 'See the results';
  return `Run ${left === all && all > 1 ? 'all ' : ''}${count(left, 'row')}`;
}

/** A field with no column, beside a column with no field, is likely one thing under two names. */
function Unmatched({ sheet, preview }: { sheet: Sheet; preview: SheetPreview }) {
  const usual = fixedValues(sheet, preview).filter(
    ({ name, isUsual }) => isUsual && !Object.hasOwn(sheet.columns, name),
  );
  const unused = unusedColumns(preview);
  if (usual.length === 0 || unused.length === 0) return null;
  return (
    <Notice tone="warning" role="status" title="Is a column not matched?">
      <p className="prose">
        Every row will get {usual.map(({ name, value }) => `“${value}” as ${label(name)}`).join(', ')}, and nothing is
        taken from {quoted(unused)}. If that is wrong, change it under Columns.
      </p>
    </Notice>
  );
}

function Trial({ batch, row: number }: { batch: BatchId; row: number }) {
  const { go } = useNavigation();
  const { view } = useBatch(batch, { row: number });
  const row = view?.rows[0];
  if (!view || !row) return null;
  if (isLive(view.summary.status)) return <UnderWay rows={view.under_way} />;
  const { label, tone } = standingOfRow(row);
  const { run } = row;
  return (
    <Notice tone={tone} role="status" title={`Row ${row.row}: ${label}`}>
      {row.status === 'succeeded' ? <Value value={row.result} rows={5} /> : <p>{(row.error ?? view.halt)?.message}</p>}
      <div className="buttons">
        {row.to_check && row.site && <SiteButton site={row.site} />}
        {!view.went_on && <MarkButton batch={batch} row={row} />}
        {run && (
          <Button small onClick={() => go({ screen: 'run', run })}>
            See its steps
          </Button>
        )}
      </div>
    </Notice>
  );
}
