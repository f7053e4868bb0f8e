import type { RemoteRequest, RemoteView } from '@protocol';
import { useEffect, useRef, useState } from 'react';
import { ask } from '../engine/request';
import { useAnswer } from '../engine/useAnswer';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { KeptList } from '../parts/KeptList';
import { Notice } from '../parts/Notice';
import { Problem } from '../parts/Problem';
import { Section } from '../parts/Screen';
import { facts } from '../words/amounts';
import { RemoteDialog } from './RemoteDialog';

const LEAD = 'Runs can use a browser on another computer in place of this one. They spread over all that are in use.';

export function RemoteList() {
  const { value, failure, replace } = useAnswer({ type: 'remotes', request: { type: 'list' } });
  const [said, setSaid] = useState('');
  const testing = useAttempt();
  const { saved = [], from_settings } = value ?? {};
  // At the foot of the screen, the outcome of a test would lie under the Save button.
  const outcome = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (said || testing.failure) outcome.current?.scrollIntoView({ block: 'nearest' });
  }, [said, testing.failure]);

  async function send(request: RemoteRequest) {
    replace(await ask({ type: 'remotes', request }));
    setSaid('');
    testing.forget();
  }

  const test = ({ name }: RemoteView) =>
    testing.attempt(async () => {
      setSaid(`Trying “${name}”…`);
      const { tested } = await ask({ type: 'remotes', request: { type: 'test', browser: name } });
      setSaid(tested ? `“${name}” works: ${tested.product}, with ${tested.round_trip_ms} ms for a round trip.` : '');
    });

  return (
    <Section title="Remote browsers" lead={LEAD}>
      <Problem failure={failure} />
      {from_settings && (
        <Notice tone="warning">
          <p>
            The line “cdp” in settings.toml decides where runs go: {from_settings.join(', ') || 'this computer'}. Delete
            it to choose here.
          </p>
        </Notice>
      )}
      <KeptList
        items={saved}
        about={about}
        buttons={(remote) => (
          <Button small busy={testing.busy} aria-label={`Test ${remote.name}`} onClick={() => test(remote)}>
            Test
          </Button>
        )}
        adding="Add a remote browser"
        dialog={(remote, onClose) => <RemoteDialog remote={remote} taken={saved} send={send} onClose={onClose} />}
        remove={({ name }) => send({ type: 'remove', name })}
        ifRemoved="Errand forgets its address. The browser itself goes on running."
      />
      <Problem failure={testing.failure} />
      <p ref={outcome} className="soft" aria-live="polite">
        {testing.failure ? '' : said}
      </p>
    </Section>
  );
}

function about({ host, in_use, trusted, is_exposed }: RemoteView): string {
  return facts(host, in_use ? 'In use' : 'Not in use', trusted && 'Gets sign-ins', is_exposed && 'Not encrypted');
}
