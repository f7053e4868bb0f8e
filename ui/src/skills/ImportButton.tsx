import type { SkillOffer } from '@protocol';
import { FolderInput } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { chooseFolder } from '../engine/fileDialog';
import { orTell, tell } from '../history/news';
import { Button } from '../parts/Button';
import { DeedDialog } from '../parts/DeedDialog';
import { Notice } from '../parts/Notice';
import { askSkills } from './ask';
import { Wants } from './Wants';

type Found = { path: string; offer: SkillOffer };

export function ImportButton() {
  const [found, setFound] = useState<Found>();
  const look = () =>
    orTell('Nothing was imported', async () => {
      const path = await chooseFolder('Import a skill: choose its folder');
      if (path !== undefined) setFound({ path, offer: await askSkills({ type: 'inspect', path }) });
    });
  return (
    <>
      <Button icon={FolderInput} onClick={look}>
        Import…
      </Button>
      {found && <ImportDialog {...found} onClose={() => setFound(undefined)} />}
    </>
  );
}

function ImportDialog({ path, offer, onClose }: Found & { onClose: () => void }) {
  const { go } = useNavigation();
  async function add() {
    const { skill, was_known } = await askSkills({ type: 'import', path });
    if (was_known) tell({ tone: 'quiet', title: 'You had this skill already' });
    else tell({ tone: 'good', title: 'Imported', lines: ['Press “Check it” to see whether it works for you.'] });
    go({ screen: 'skill', skill: skill.skill_id });
  }
  return (
    <DeedDialog title={`Import “${offer.name}”?`} deed="Import" work={add} onClose={onClose}>
      {offer.description && (
        <p className="soft prose" dir="auto">
          {offer.description}
        </p>
      )}
      <Wants {...offer} />
      {offer.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          <p className="prose">{warning}</p>
        </Notice>
      ))}
      <p className="soft">
        It brings no permissions and no sign-ins, and is not verified until you check it. Its script may go to other
        sites too, so import only from people you trust.
      </p>
    </DeedDialog>
  );
}
