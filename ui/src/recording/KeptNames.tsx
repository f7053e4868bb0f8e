import type { Gathering, SkillSummary } from '@protocol';
import { useSkills } from '../skills/ask';

/** A new version of a skill must give what its examples gave, under the same names. */
export function KeptNames({ skill, of }: { skill: SkillSummary; of: Gathering['type'] }) {
  const example = useSkills({ type: 'get', skill: skill.skill_id }).value?.examples[0];
  const named = of === 'value' ? example?.result : example?.rows[0];
  const isRecord = typeof named === 'object' && named !== null && !Array.isArray(named);
  // Errand numbers the rows by itself.
  const names = isRecord ? Object.keys(named).filter((name) => name !== '#') : [];
  if (names.length === 0) return null;
  return (
    <p className="soft prose">
      For this to replace “<bdi>{skill.name}</bdi>”, use the names that it has: <bdi>{names.join(', ')}</bdi>.
    </p>
  );
}
