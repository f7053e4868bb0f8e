import type { Version, VersionId } from '@protocol';
import { useState } from 'react';
import { useFix } from '../fix/askFix';
import { useFixing } from '../fix/Fixing';
import { plainLines } from '../fix/useUnsaved';
import { Button } from '../parts/Button';
import { Problem } from '../parts/Problem';
import { facts, moment } from '../words/amounts';
import { DiffView } from './DiffView';

export function ScriptVersions() {
  const { head } = useFixing();
  const { value: versions = [], failure } = useFix(head.run, { type: 'list_versions' });
  const [chosen, choose] = useState<VersionId>();
  return (
    <>
      <div className="script-notices stack">
        <Problem failure={failure} />
      </div>
      <ol className="script-versions" aria-label="Versions">
        {versions.map((version) => (
          <li key={version.id}>
            <button
              type="button"
              aria-expanded={version.id === chosen}
              onClick={() => choose(version.id === chosen ? undefined : version.id)}
            >
              <span className="two-lines" dir="auto">
                {version.note}
              </span>
              <span className="soft">
                {facts(`Version ${version.id}`, version.at > 0 && moment(version.at), version.is_current && 'In use')}
              </span>
            </button>
            {version.id === chosen && !version.is_current && <Offer version={version} />}
          </li>
        ))}
      </ol>
    </>
  );
}

function Offer({ version: { id } }: { version: Version }) {
  const { head, state, canEdit, restore, work } = useFixing();
  const { value: source, failure } = useFix(head.run, { type: 'get_version', version: id });
  const isSame = state && source !== undefined && plainLines(source) === plainLines(state.source);
  return (
    <div className="stack">
      <div className="buttons">
        {canEdit && (
          <Button small primary busy={work.busy} onClick={() => work.attempt(() => restore(id))}>
            Restore this version
          </Button>
        )}
        <p className="soft">{failure?.message ?? (isSame ? 'It reads like the one in use.' : 'This would change:')}</p>
      </div>
      {source !== undefined && !isSame && (
        <DiffView label="What would change" before={state?.source ?? ''} after={source} />
      )}
    </div>
  );
}
