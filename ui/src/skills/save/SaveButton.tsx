import type { RunId } from '@protocol';
import { BookmarkPlus } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../parts/Button';
import { SaveDialog } from './SaveDialog';

export function SaveButton({ run, primary }: { run: RunId; primary?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button small primary={primary} icon={BookmarkPlus} onClick={() => setOpen(true)}>
        Save as skill
      </Button>
      {isOpen && <SaveDialog run={run} onClose={() => setOpen(false)} />}
    </>
  );
}

/** The id of the skill whose script this is, if it is one's. */
export const skillOf = (script: string) => /[\\/]skills[\\/]([^\\/]+)[\\/]skill\.js$/.exec(script)?.[1];

export const isOfSkill = (script: string) => skillOf(script) !== undefined;
