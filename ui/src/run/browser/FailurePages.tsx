import type { Picture, RunHead, StepView } from '@protocol';
import { useNavigation } from '../../app/navigation';
import { useAnswer } from '../../engine/useAnswer';
import { Button } from '../../parts/Button';
import { Scroller } from '../../parts/Scroller';
import { moment } from '../../words/amounts';
import { StoredPicture } from './StoredPicture';
import './FailurePages.css';

type Props = { head: RunHead; step: StepView; picture: Picture };

/** The page on which a step failed, beside the one from the last time that the step worked. */
export function FailurePages({ head: { run }, step, picture }: Props) {
  const { go } = useNavigation();
  const { value: last } = useAnswer({ type: 'get_last_success', run, step: step.number ?? 0 });
  return (
    <Scroller className="failure-pages stack" label="The failure">
      <div className="buttons">
        <h2 className="two-lines">
          {step.number === null ? (
            'It failed here'
          ) : (
            <>
              Step {step.number} failed: <bdi>{step.title}</bdi>
            </>
          )}
        </h2>
        {last && (
          <Button small onClick={() => go({ screen: 'compare', run, other: last.run })}>
            Compare the two runs
          </Button>
        )}
      </div>
      <div className="page-pair" data-single={!last}>
        <figure className="card">
          {last && <figcaption>This time</figcaption>}
          <div className="browser-page">
            <StoredPicture picture={picture} alt="The page when the step failed" />
          </div>
        </figure>
        {last && (
          <figure className="card">
            <figcaption>
              The last time it worked <span className="soft">{moment(last.began)}</span>
            </figcaption>
            <div className="browser-page">
              <StoredPicture
                picture={last.picture}
                area={last.area}
                alt="The page the last time that the step worked"
              />
            </div>
          </figure>
        )}
      </div>
    </Scroller>
  );
}
