import type { SkillId, SkillSummary, SkillView } from '@protocol';
import { StandingConsents } from '../consent/StandingConsents';
import { SkillDelivery } from '../delivery/SkillDelivery';
import { SkillRepairs } from '../mend/SkillRepairs';
import { Badge } from '../parts/Badge';
import { Problem } from '../parts/Problem';
import { ScreenColumn, ScreenHeader, Section } from '../parts/Screen';
import { Thumbnail } from '../parts/Thumbnail';
import { PlayButton } from '../play/PlayButton';
import { Schedules } from '../schedules/Schedules';
import { ForEachRowButton } from '../sheets/SheetButtons';
import { useSkills } from './ask';
import { CHECKING, CheckButton } from './CheckButton';
import { useIsChecking } from './checks';
import { SkillMenu } from './SkillMenu';
import { Examples, LatestRuns, Remembered, Script } from './sections';
import { Wants } from './Wants';
import { gradeOf } from './words';
import './skills.css';

export function SkillScreen({ skill }: { skill: SkillId }) {
  const { value, failure } = useSkills({ type: 'get', skill });
  return (
    <ScreenColumn back={['All skills', { screen: 'skills' }]}>
      <Problem failure={failure} />
      {value && <Skill view={value} />}
    </ScreenColumn>
  );
}

function Skill({ view: { summary: skill, examples, memory, callers } }: { view: SkillView }) {
  const { skill_id, name, source_path, problem } = skill;
  const script = { type: 'file', value: source_path } as const;
  const actions = (
    <>
      {!problem && (
        <PlayButton primary withForm script={script} title={name}>
          Play
        </PlayButton>
      )}
      <SkillMenu skill={skill} />
    </>
  );
  return (
    <>
      <ScreenHeader title={name} lead={skill.description} actions={actions} />
      <Problem failure={problem} />
      {!problem && (
        <>
          <div className="skill-about card">
            {skill.picture && <Thumbnail id={skill.picture} />}
            <div className="stack">
              <Grade skill={skill} />
              <Wants {...skill} callers={callers} />
            </div>
          </div>
          <SkillRepairs script={source_path} />
          <Schedules target={{ type: 'skill', skill: skill_id }} />
          <Section
            title="Sheets"
            lead="Errand can play this once for each row of a spreadsheet."
            actions={<ForEachRowButton script={script} title={name} />}
          />
          <SkillDelivery skill={skill} />
          <StandingConsents script={source_path} />
          <LatestRuns skill={skill} />
          <Examples examples={examples} />
          <Remembered skill={skill_id} memory={memory} />
          <Script path={source_path} />
        </>
      )}
    </>
  );
}

function Grade({ skill }: { skill: SkillSummary }) {
  const isChecking = useIsChecking(skill.skill_id);
  return (
    <section className="skill-grade" aria-label="Grade">
      <div role="status">
        <Badge {...gradeOf(skill, isChecking)} />
        <p className="soft prose">{isChecking ? CHECKING : skill.grade_note}</p>
      </div>
      <CheckButton skill={skill} />
    </section>
  );
}
