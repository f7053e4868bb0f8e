import type { SkillExample, SkillId, SkillSummary } from '@protocol';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { useAnswer } from '../engine/useAnswer';
import { earlierTries } from '../history/EarlierTries';
import { givenValues } from '../history/given';
import { useAmong } from '../history/useAmong';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { DeedDialog } from '../parts/DeedDialog';
import { Row, Rows } from '../parts/Row';
import { Section } from '../parts/Screen';
import { Value } from '../parts/Value';
import { ResultLink } from '../results/ResultLink';
import { CodeView } from '../script/CodeView';
import { count, facts, moment } from '../words/amounts';
import { STATUSES } from '../words/status';
import { givenInShort } from '../words/values';
import { askSkills } from './ask';

export function LatestRuns({ skill: { name, record } }: { skill: SkillSummary }) {
  const { go } = useNavigation();
  const { runs, succeeded, latest } = record;
  const lead = runs > 0 ? `It worked in ${succeeded} of ${count(runs, 'run')}.` : 'It has not been played yet.';
  const all = useAmong(latest.map(({ run }) => run)) ?? [];
  const shown = all.filter(({ summary }) => !all.some(({ earlier_tries }) => earlier_tries.includes(summary.run)));
  const worked = shown.find(({ summary }) => summary.status === 'succeeded');
  return (
    <Section title="Runs" lead={lead} actions={worked && <ResultLink run={worked.summary.run} />}>
      {shown.length > 0 && (
        <Rows>
          {shown.map((found) => {
            const { run, began, title, status } = found.summary;
            // A task, or a script that called the skill, has a title of its own.
            const about = facts(
              title !== name && title,
              givenValues(found),
              found.earlier_tries.length > 0 && `After ${earlierTries(found)}`,
            );
            return (
              <Row key={run} title={moment(began)} about={about} onOpen={() => go({ screen: 'run', run })}>
                <Badge {...STATUSES[status]} />
              </Row>
            );
          })}
        </Rows>
      )}
    </Section>
  );
}

export function Examples({ examples }: { examples: SkillExample[] }) {
  if (examples.length === 0) return null;
  return (
    <Section title="Examples" lead="Runs that worked. Every check and every new version is held against them.">
      {examples.map(({ task, params, answer, result, rows, files }) => {
        const values = givenInShort(params);
        const answered = result ?? (rows.length > 0 ? rows : answer) ?? (files > 0 ? count(files, 'file') : null);
        return (
          <div key={JSON.stringify(params)} className="skill-card card stack">
            <div className="prose" dir="auto">
              <h3>{task ?? (values || 'With no values')}</h3>
              {task && values && <p className="soft">{values}</p>}
            </div>
            {answered !== null && <Value value={answered} rows={3} />}
          </div>
        );
      })}
    </Section>
  );
}

export function Remembered({ skill, memory }: { skill: SkillId; memory: object }) {
  const [asks, setAsks] = useState(false);
  if (Object.keys(memory).length === 0) return null;
  const forget = (
    <Button small onClick={() => setAsks(true)}>
      Forget it all…
    </Button>
  );
  return (
    <Section
      title="What it remembers"
      lead="It keeps this from one run to the next. An export leaves it out."
      actions={forget}
    >
      <div className="skill-card card">
        <Value value={memory} rows={5} />
      </div>
      {asks && (
        <DeedDialog
          title="Forget it all?"
          deed="Forget"
          work={() => askSkills({ type: 'forget', skill })}
          onClose={() => setAsks(false)}
        >
          <p>The next run starts as the first one did, and may do again what the skill has already done.</p>
        </DeedDialog>
      )}
    </Section>
  );
}

export function Script({ path }: { path: string }) {
  const [isShown, setShown] = useState(false);
  const script = { type: 'file', value: path } as const;
  // Asking for it also has its file watched, so that an edit elsewhere shows here.
  const { value } = useAnswer({ type: 'get_script', script }, ({ type }) => type === 'script_changed');
  const toggle = (
    <Button small aria-expanded={isShown} onClick={() => setShown(!isShown)}>
      {isShown ? 'Hide the code' : 'Show the code'}
    </Button>
  );
  return (
    <Section title="Script" lead="To change a step, play the skill and fix that step in its run." actions={toggle}>
      {isShown && value && (
        <div className="skill-code card">
          <CodeView source={value.source} label="The skill's script" line={null} failed={false} />
        </div>
      )}
    </Section>
  );
}
