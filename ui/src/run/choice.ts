import type { ActionView, Card, RunHead, StepView } from '@protocol';
import { isLive } from '../words/status';

/** What the user picked: a card by its index, and perhaps one of its actions by its place in the card. */
export type Choice = { card: number; action?: number; side?: 'before' | 'after' };

export type Choose = (choice: Choice | undefined) => void;

export type Chosen = { step: StepView; action: ActionView | undefined };

export function stepOf(card: Card | undefined): StepView | undefined {
  return card?.body.type === 'step' ? card.body.value : undefined;
}

/** It is no step, and only holds asides that no action set off. Details lists those. */
export const isBlank = ({ number, action_count, output }: StepView) =>
  number === null && action_count === 0 && !output.some((line) => line.trim());

export function newestCard(cards: Card[]): Card | undefined {
  return cards.findLast(({ body }) => body.type === 'step' && !isBlank(body.value));
}

export function resolve(choice: Choice | undefined, cards: Card[]): Chosen | undefined {
  const step = choice && stepOf(cards[choice.card]);
  return step && { step, action: choice.action === undefined ? undefined : step.actions[choice.action] };
}

/** The step that a run failed in, if it did. */
export function failedCard(head: RunHead, cards: Card[]): Card | undefined {
  if (head.status !== 'failed') return;
  const number = head.error?.step ?? null;
  return cards.findLast((card) => stepOf(card)?.status === 'failed' && stepOf(card)?.number === number);
}

/** The card that shows its actions: the chosen one, the failure, or the newest unless all went well. */
export function openCard(head: RunHead, cards: Card[], choice: Choice | undefined): number | undefined {
  if (choice) return choice.card;
  const newest = newestCard(cards);
  if (isLive(head.status)) return head.question === null ? newest?.index : undefined;
  const endedInIt = head.status !== 'succeeded' && stepOf(newest)?.status !== 'succeeded';
  return (failedCard(head, cards) ?? (endedInIt ? newest : undefined))?.index;
}
