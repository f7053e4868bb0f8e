import type { Learned } from '@protocol';
import { Badge } from '../parts/Badge';
import { Notice } from '../parts/Notice';
import { Row, Rows } from '../parts/Row';
import { GRADES } from '../skills/words';
import { count, facts } from '../words/amounts';

export function LearnedList({ learned: { skills, known, skipped, warnings, usage } }: { learned: Learned }) {
  const nothing =
    known + skipped.length > 0
      ? 'There was nothing new to learn.'
      : 'There is no task that succeeded yet. Do one first.';
  return (
    <div className="stack" role="status">
      <p>{skills.length === 0 ? nothing : `Errand has learned ${count(skills.length, 'skill')}.`}</p>
      {skills.length > 0 && (
        <Rows>
          {skills.map(({ skill_id, name, is_new, runs, grade, grade_note }) => (
            <Row
              key={skill_id}
              title={name}
              about={facts(
                `${is_new ? 'New, from' : 'Gained'} ${count(runs, 'run')}`,
                grade !== 'verified' && grade_note,
              )}
            >
              <Badge {...GRADES[grade]} />
            </Row>
          ))}
        </Rows>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <p className="prose">{warning}</p>
        </Notice>
      ))}
      {known > 0 && <p className="soft">Your skills already knew {count(known, 'run')}.</p>}
      {usage.model_calls > 0 && <p className="soft">It took {count(usage.model_calls, 'request')} to the model.</p>}
      {skipped.length > 0 && <h3>Skipped</h3>}
      {skipped.map(({ source, task, reason }) => (
        <div key={source}>
          <p className="prose" dir="auto">
            {task ?? source}
          </p>
          <p className="soft prose">{reason}</p>
        </div>
      ))}
    </div>
  );
}
