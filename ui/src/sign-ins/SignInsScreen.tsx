import { Plus, UserRoundCheck } from 'lucide-react';
import { useState } from 'react';
import { useNavigation } from '../app/navigation';
import { RUN_OPTIONS } from '../engine/request';
import { useAttempt } from '../engine/useAttempt';
import { Button } from '../parts/Button';
import { Empty } from '../parts/Empty';
import { Problem } from '../parts/Problem';
import { Row, Rows } from '../parts/Row';
import { Screen, Section } from '../parts/Screen';
import { AddSignInDialog } from './AddSignInDialog';
import { startByHand, useSignIns } from './ask';
import { SignInRow } from './SignInRow';

export function SignInsScreen() {
  const { go } = useNavigation();
  const { view, failure, change } = useSignIns();
  const { attempt, failure: refusal } = useAttempt();
  const [isAdding, setAdding] = useState(false);
  const renew = (name: string) =>
    attempt(async () => go({ screen: 'run', run: await startByHand({ type: 'renew', name, options: RUN_OPTIONS }) }));
  const add = (
    <Button primary={view?.sign_ins.length === 0} icon={Plus} onClick={() => setAdding(true)}>
      Add a sign-in
    </Button>
  );

  return (
    <Screen
      title="Sign-ins"
      lead="Sign in to a site once, and let the tasks and skills that you choose start signed in."
    >
      <Problem failure={failure ?? refusal} />
      {view?.sign_ins.length === 0 && (
        <Empty
          icon={UserRoundCheck}
          title="No sign-ins yet"
          text="Without one, every run starts signed out. They are kept encrypted on this computer, and never exported."
        >
          {add}
        </Empty>
      )}
      {view && view.sign_ins.length > 0 && (
        <div className="stack">
          <Rows>
            {view.sign_ins.map((signIn) => (
              <SignInRow key={signIn.name} signIn={signIn} change={change} renew={() => renew(signIn.name)} />
            ))}
          </Rows>
          <div className="buttons">{add}</div>
        </div>
      )}
      {view && view.windowed_sites.length > 0 && (
        <Section
          title="Sites with a bot check"
          lead="These open in a browser window of their own, where you can pass it."
        >
          <Rows>
            {view.windowed_sites.map((site) => (
              <Row key={site} title={site} about="Opens in a window of its own">
                <Button
                  small
                  aria-description={`Forget ${site}`}
                  onClick={() => attempt(() => change({ type: 'forget_window', site }))}
                >
                  Forget
                </Button>
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      {isAdding && <AddSignInDialog onClose={() => setAdding(false)} />}
    </Screen>
  );
}
