import type { SkillSummary } from '@protocol';
import { Layers } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { Badge } from '../parts/Badge';
import { Button } from '../parts/Button';
import { Empty } from '../parts/Empty';
import { Row, Rows } from '../parts/Row';
import { Section } from '../parts/Screen';
import { Thumbnail } from '../parts/Thumbnail';
import { PlayButton } from '../play/PlayButton';
import { count, facts } from '../words/amounts';
import { compareWords } from '../words/order';
import { holdsAll } from '../words/search';
import { CheckButton } from './CheckButton';
import { useIsChecking } from './checks';
import { SkillMenu } from './SkillMenu';
import { gradeOf, recordOf, siteName } from './words';

const AT_ONCE = 50;

export function Library({ skills }: { skills: SkillSummary[] }) {
  const { go } = useNavigation();
  const [search, setSearch] = useState('');
  const [most, setMost] = useState(AT_ONCE);
  const holds = holdsAll(search);
  const found = skills
    .filter(({ name, description, sites }) => holds([name, description, ...sites].join(' ')))
    .sort((one, other) => compareWords(one.name, other.name));

  if (skills.length === 0) {
    return (
      <div className="card">
        <Empty
          icon={Layers}
          title="No skills yet"
          text="When a task or a recording has worked, press Save as skill to keep it here."
        >
          <Button onClick={() => go({ screen: 'new-task' })}>Start a task</Button>
        </Empty>
      </div>
    );
  }
  const searchField = (
    <input
      type="search"
      className="control skills-search"
      aria-label="Search your skills"
      placeholder="Search by name or site"
      value={search}
      onChange={(event) => setSearch(event.target.value)}
    />
  );
  return (
    <Section title="Your skills" actions={searchField}>
      <p className="spoken" role="status">
        {search && `${count(found.length, 'skill')} found`}
      </p>
      {found.length > 0 ? (
        <Rows>
          {found.slice(0, most).map((skill) => (
            <SkillRow key={skill.skill_id} skill={skill} />
          ))}
        </Rows>
      ) : (
        <p className="soft">No skill has those words. Try fewer.</p>
      )}
      <div className="buttons">
        {found.length > most && <Button onClick={() => setMost(most + AT_ONCE)}>Show more</Button>}
      </div>
    </Section>
  );
}

function SkillRow({ skill }: { skill: SkillSummary }) {
  const { go } = useNavigation();
  const { skill_id, name, picture, sites, record, problem, source_path } = skill;
  // The button stays after its check, since it may have the keyboard.
  const [wasDue] = useState(skill.grade === 'hint');
  return (
    <Row
      picture={<Thumbnail id={picture} />}
      title={name}
      about={problem?.message ?? facts(sites[0] && siteName(sites[0]), recordOf(record))}
      onOpen={() => go({ screen: 'skill', skill: skill_id })}
    >
      {!problem && (wasDue || skill.grade === 'hint') && <CheckButton skill={skill} />}
      <Badge {...gradeOf(skill, useIsChecking(skill_id))} />
      <div className="buttons">
        {!problem && (
          <PlayButton small withForm script={{ type: 'file', value: source_path }} title={name}>
            Play
          </PlayButton>
        )}
        <SkillMenu small skill={skill} />
      </div>
    </Row>
  );
}
