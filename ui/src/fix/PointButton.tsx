import type { ActionView } from '@protocol';
import { Crosshair } from 'lucide-react';
import { Button } from '../parts/Button';
import { useFix } from './askFix';
import { useFixing } from './Fixing';

/** Shown only for an action that the script aims at an element. */
export function PointButton({ action, step }: { action: ActionView; step: number | null }) {
  const { head, point, going } = useFixing(true);
  const { value: place } = useFix(head.run, { type: 'find_action', action: action.began });
  if (!place?.is_aimed) return null;
  return (
    <Button small icon={Crosshair} busy={going.busy} onClick={() => point(action, step)}>
      Point at the right one
    </Button>
  );
}
