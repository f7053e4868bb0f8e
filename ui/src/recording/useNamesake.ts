import type { SkillSummary } from '@protocol';
import { useSkills } from '../skills/ask';

/** The skill that a recording of this name becomes a new version of, once it is saved. */
export function useNamesake(name: string): SkillSummary | undefined {
  const skills = useSkills({ type: 'list' }).value;
  return skills?.find((skill) => skill.name.toLowerCase() === name.trim().toLowerCase());
}
