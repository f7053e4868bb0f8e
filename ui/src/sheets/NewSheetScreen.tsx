import type { Sheet } from '@protocol';
import { useAnswer } from '../engine/useAnswer';
import { Button } from '../parts/Button';
import { Problem } from '../parts/Problem';
import { Screen, Section } from '../parts/Screen';
import { Columns } from './Columns';
import { changeDraft, type SheetDraft, UNREAD, useDraft } from './draft';
import { PreviewTable } from './PreviewTable';
import { FixedValues, SkillChoice } from './SkillChoice';
import { SourcePicker } from './SourcePicker';
import { StartRows } from './StartRows';
import { usePreview } from './usePreview';

export function NewSheetScreen() {
  const { script, source } = useDraft();
  return (
    <Screen title="Play for each row" lead="Nothing is sent to any site until you try a row or run them all.">
      <SkillChoice chosen={script} />
      <Section title="Rows">
        <SourcePicker source={source} onChange={(source) => changeDraft({ ...UNREAD, source })} />
      </Section>
      {script && <ForScript chosen={script} />}
    </Screen>
  );
}

function ForScript({ chosen }: { chosen: NonNullable<SheetDraft['script']> }) {
  const { source, tab, header_row, columns, params, notations, leave_out, startOver, playsSent } = useDraft();
  const script = chosen.ref;
  const { value: view, failure } = useAnswer({ type: 'get_script', script }, ({ type }) => type === 'skills_changed');
  if (!view || view.problem) return <Problem failure={view?.problem ?? failure} />;
  // A script that declares no parameters may still read them, and is then given every column.
  if (view.meta.params.length === 0 && !/\bparams\b/.test(view.source)) return <FixedValues chosen={chosen} />;
  if (!source) return null;
  const again = { start_over: startOver, already_sent: playsSent ? 'play' : 'skip' } as const;
  const sheet = { script, source, tab, header_row, columns, params, notations, leave_out, ...again };
  return <Reading sheet={sheet} signIns={view.sign_ins} />;
}

function Reading({ sheet, signIns }: { sheet: Sheet; signIns: string[] }) {
  const { preview, failure, isCurrent } = usePreview(sheet);
  if (failure) {
    const hasChoices = sheet.tab !== null || sheet.header_row !== null || Object.keys(sheet.columns).length > 0;
    return (
      <>
        <Problem failure={failure} />
        <div className="buttons">
          {hasChoices && <Button onClick={() => changeDraft(UNREAD)}>Read it afresh</Button>}
        </div>
      </>
    );
  }
  if (!preview)
    return (
      <p className="soft" role="status">
        Reading the rows…
      </p>
    );
  return (
    <>
      <Columns sheet={sheet} preview={preview} />
      <PreviewTable sheet={sheet} preview={preview} />
      <StartRows sheet={sheet} preview={preview} isCurrent={isCurrent} signIns={signIns} />
    </>
  );
}
