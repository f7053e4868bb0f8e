import type { RunHead, SkillId } from '@protocol';
import { useState } from 'react';
import { Notice } from '../parts/Notice';
import { PlayButton } from '../play/PlayButton';
import { useSkills } from '../skills/ask';
import { CHECKING, CheckButton } from '../skills/CheckButton';
import { useIsChecking } from '../skills/checks';
import { gradeOf } from '../skills/words';

type Props = { head: RunHead; script: string; skill: SkillId };

/** Under a run that worked, while its skill is not verified. A run does not verify a skill: only a check does. */
export function RunCheck({ head, script, skill: id }: Props) {
  const skill = useSkills({ type: 'get', skill: id }).value?.summary;
  const isChecking = useIsChecking(id);
  const [wasChecked, setChecked] = useState(false);
  if (isChecking && !wasChecked) setChecked(true);
  if (!skill || skill.source_path !== script || skill.problem) return null;
  const isDue = skill.grade === 'hint';
  if (!isDue && !wasChecked) return null;

  const { label, tone } = gradeOf(skill, isChecking);
  // The steps that a rerun carried over were not played, so only a whole run shows what they need now.
  const suggestsPlaying = isDue && wasChecked && !isChecking && head.origin.rerun_from !== null;
  return (
    <section aria-label="The skill's grade">
      <Notice
        tone={isDue && !isChecking ? 'warning' : tone}
        title={`The skill is ${label.toLowerCase()}`}
        role="status"
      >
        <p className="prose">{isChecking ? CHECKING : skill.grade_note}</p>
        {isDue && !wasChecked && <p>This run worked. A check plays the whole skill afresh, on its saved examples.</p>}
        {suggestsPlaying && <p>Play it from the start, to mend what is left.</p>}
        <div className="buttons">
          {suggestsPlaying && (
            <PlayButton small script={{ type: 'run', value: head.run }} title={skill.name}>
              Play from the start
            </PlayButton>
          )}
          <CheckButton skill={skill} />
        </div>
      </Notice>
    </section>
  );
}
