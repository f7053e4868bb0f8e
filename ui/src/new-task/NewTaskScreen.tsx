import { ask } from '../engine/request';
import { useAnswer } from '../engine/useAnswer';
import { tell } from '../history/news';
import { Problem } from '../parts/Problem';
import { RevealButton } from '../parts/RevealButton';
import { Row, Rows } from '../parts/Row';
import { Screen, Section } from '../parts/Screen';
import { RecordButton } from '../recording/RecordButton';
import { ExampleRow } from '../skills/ExampleRow';
import { FirstSteps } from './FirstSteps';
import { NoBrowser } from './NoBrowser';
import { TaskForm } from './TaskForm';
import { ABOUT_THE_TOUR, TourButton } from './TourButton';

export function NewTaskScreen() {
  const { value: welcome, failure, replace } = useAnswer({ type: 'welcome' });
  const isReady = welcome && !welcome.browser_problem;

  async function lookAgain() {
    const now = await ask({ type: 'welcome' });
    replace(now);
    if (!now.browser_problem) tell({ tone: 'good', title: 'Errand has a browser now' });
  }

  return (
    <Screen
      title="What should Errand do?"
      lead="Describe a chore on the web. Errand does it in a browser while you watch."
    >
      <Problem failure={failure} />
      {welcome?.browser_problem && <NoBrowser problem={welcome.browser_problem} lookAgain={lookAgain} />}
      {isReady && welcome.is_newcomer && <FirstSteps welcome={welcome} />}
      <TaskForm welcome={welcome} />
      <Rows>
        <Row
          title="Or show Errand how"
          about="Do the chore once yourself, and get steps that play again. No model is needed."
        >
          <RecordButton small />
        </Row>
      </Rows>
      {isReady && (
        <Section
          title="Try it without a model"
          lead="These use a pretend shop on this computer, so nothing real is bought."
        >
          <Rows>
            {!welcome.is_newcomer && (
              <Row title="The tour" about={ABOUT_THE_TOUR}>
                <TourButton />
              </Row>
            )}
            {welcome.examples.map((example) => (
              <ExampleRow key={example.id} example={example} />
            ))}
            {welcome.practice_url && (
              <Row
                title="The practice site"
                about={`Look around it yourself, or give Errand a task there: ${welcome.practice_url}`}
              >
                <RevealButton what={{ type: 'practice_site' }}>Open</RevealButton>
              </Row>
            )}
          </Rows>
        </Section>
      )}
    </Screen>
  );
}
