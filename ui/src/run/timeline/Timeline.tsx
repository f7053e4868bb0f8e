import type { Card, RunHead } from '@protocol';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { TakeOverCard } from '../../live/TakeOverCard';
import { Button } from '../../parts/Button';
import { isLive, whyWaiting } from '../../words/status';
import { type Choice, type Choose, isBlank, newestCard, stepOf } from '../choice';
import { NoteCard } from './NoteCard';
import { roomAround } from './roomAround';
import { StepCard } from './StepCard';
import { useFollowing } from './useFollowing';
import './Timeline.css';

type Props = {
  head: RunHead;
  cards: Card[];
  open: number | undefined;
  choice: Choice | undefined;
  choose: Choose;
  children: ReactNode;
};

/** The run's cards, of which only those in view are drawn. `children` follow the last one. */
export function Timeline({ head, cards, open, choice, choose, children }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const { away, comeBack, handlers } = useFollowing(scroller, choice !== undefined);
  const list = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 72,
    overscan: 6,
    paddingStart: 14,
    scrollPaddingStart: 14,
    useFlushSync: false,
  });

  const chosenCard = choice?.card;
  useEffect(() => {
    if (chosenCard !== undefined) list.scrollToIndex(chosenCard);
  }, [chosenCard, list]);

  // A question must be seen, beside the page that it is about.
  const question = head.question?.id ?? head.inquiry?.id;
  useEffect(() => {
    if (question === undefined) return;
    choose(undefined);
    comeBack();
  }, [question, choose, comeBack]);

  // Answering, stopping or handing back takes away the button that had the keyboard. What comes next is here.
  const tail = useRef<HTMLElement>(null);
  const stage = [head.status, question, head.taken_over].join();
  const lastStage = useRef(stage);
  useEffect(() => {
    if (stage !== lastStage.current && document.activeElement === document.body)
      tail.current?.focus({ preventScroll: true });
    lastStage.current = stage;
  }, [stage]);

  const live = isLive(head.status);
  const newest = newestCard(cards);
  const warning = cards.findLast(({ body }) => body.type === 'note' && body.value.tone === 'warning')?.body;
  const waiting = whyWaiting(head);

  function follow() {
    choose(undefined);
    comeBack();
  }

  return (
    <section className="timeline" aria-label="Steps">
      <div ref={scroller} className="timeline-scroller" {...handlers}>
        <div className="timeline-content">
          <ol style={roomAround(list)}>
            {list.getVirtualItems().map(({ index }) => {
              const body = cards[index]?.body;
              return (
                <li
                  key={index}
                  ref={list.measureElement}
                  data-index={index}
                  aria-posinset={index + 1}
                  aria-setsize={cards.length}
                >
                  {body?.type === 'note' && body.value.text !== head.error?.message && <NoteCard note={body.value} />}
                  {body?.type === 'take_over' && <TakeOverCard head={head} turn={body.value} />}
                  {body?.type === 'step' && !isBlank(body.value) && (
                    <StepCard
                      index={index}
                      step={body.value}
                      open={index === open}
                      choice={index === chosenCard ? choice : undefined}
                      choose={choose}
                      waiting={waiting}
                      quiet={!live || question !== undefined}
                      explained={head.error?.message}
                    />
                  )}
                </li>
              );
            })}
          </ol>
          <section ref={tail} className="timeline-tail stack" tabIndex={-1}>
            {children}
          </section>
        </div>
      </div>
      {live && (away || choice) && (
        <div className="timeline-follow">
          <Button small icon={ArrowDown} onClick={follow}>
            Follow the newest step
          </Button>
        </div>
      )}
      <p className="spoken" role="status">
        {live && stepOf(newest)?.title}
      </p>
      <p className="spoken" role="status">
        {live && warning?.type === 'note' && warning.value.text}
      </p>
    </section>
  );
}
