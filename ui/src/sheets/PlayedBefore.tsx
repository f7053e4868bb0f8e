import type { EarlierBatch, SentRows } from '@protocol';
import { useNavigation } from '../app/navigation';
import { Button } from '../parts/Button';
import { Notice } from '../parts/Notice';
import { Tick } from '../parts/Tick';
import { count, moment } from '../words/amounts';
import { changeDraft } from './draft';

export function Earlier({
  earlier: { batch, began, kept, changed },
  startOver,
}: {
  earlier: EarlierBatch;
  startOver: boolean;
}) {
  const { go } = useNavigation();
  return (
    <Notice tone="warning" title={`${kept} of these rows ${kept === 1 ? 'has' : 'have'} been played before`}>
      <p className="soft">
        That began {moment(began).replace('Today', 'today')}.{' '}
        {changed > 0 && `${count(changed, 'row')} sent a change to a site, such as a form or an order. `}
        {startOver ? 'All will be done again.' : 'Their results are kept, and they are not done again.'}
      </p>
      <Tick label="Do them again too" value={startOver} onChange={(startOver) => changeDraft({ startOver })} />
      <div className="buttons">
        <Button small onClick={() => go({ screen: 'sheets', batch })}>
          See them
        </Button>
      </div>
    </Notice>
  );
}

export function DoneSingly({ rows, startOver }: { rows: number[]; startOver: boolean }) {
  const isOne = rows.length === 1;
  return (
    <Notice
      tone="warning"
      title={isOne ? `Row ${rows[0]} is done already` : `Rows ${rows.join(', ')} are done already`}
    >
      <p className="soft">
        In the last 24 hours, a run with the same values sent a change to the site, such as a form or an order.{' '}
        {startOver ? 'The site will get it again.' : 'It is not sent again.'}
      </p>
      <Tick
        label={`Do ${isOne ? 'it' : 'those'} again too`}
        value={startOver}
        onChange={(startOver) => changeDraft({ startOver })}
      />
    </Notice>
  );
}

export function AlreadySent({ sent, isPlayed }: { sent: SentRows[]; isPlayed: boolean }) {
  const { go } = useNavigation();
  const rows = sent.flatMap((it) => it.rows).length;
  const isOne = rows === 1;
  return (
    <Notice tone="warning" role="status" title={`${count(rows, 'row')} ${isOne ? 'was' : 'were'} sent before`}>
      {sent.map(({ batch, run, warning }) => (
        <p key={batch ?? run} className="prose">
          {warning}
        </p>
      ))}
      <p className="soft">
        {isPlayed
          ? `If this skill does the same thing, the site will get ${isOne ? 'it' : 'them'} twice.`
          : `${isOne ? 'It is' : 'They are'} left out, so that the site gets nothing twice.`}
      </p>
      <Tick
        label={`Play ${isOne ? 'it' : 'them'} anyway`}
        hint="If this is another chore, or the site should get the same again."
        value={isPlayed}
        onChange={(playsSent) => changeDraft({ playsSent })}
      />
      <div className="buttons">
        {sent.map(({ batch, run, began }) => (
          <Button
            key={batch ?? run}
            small
            onClick={() => go(run ? { screen: 'run', run } : { screen: 'sheets', batch: batch ?? undefined })}
          >
            See what was sent{sent.length > 1 && ` (${moment(began)})`}
          </Button>
        ))}
      </div>
    </Notice>
  );
}
