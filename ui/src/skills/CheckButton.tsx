import type { SkillSummary } from '@protocol';
import { RefreshCw } from 'lucide-react';
import { Button } from '../parts/Button';
import { check, useIsChecking } from './checks';

export const CHECKING = 'Errand replays its examples, and stops before anything would change.';

export function CheckButton({ skill: { skill_id, grade, name } }: { skill: SkillSummary }) {
  return (
    <Button
      small
      icon={RefreshCw}
      busy={useIsChecking(skill_id)}
      aria-description={`Checks ${name}`}
      onClick={() => check(skill_id)}
    >
      {grade === 'hint' ? 'Check it' : 'Check again'}
    </Button>
  );
}
