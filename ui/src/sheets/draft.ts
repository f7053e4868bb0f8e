import type { BatchId, RowSource, ScriptRef, Sheet } from '@protocol';
import { useSyncExternalStore } from 'react';
import { useNavigation } from '../app/navigation';

/** A sheet that is being made ready. It outlasts a visit to another screen, such as a tried row's run. */
export type SheetDraft = Omit<Sheet, 'script' | 'source' | 'start_over' | 'already_sent'> & {
  script?: { ref: ScriptRef; title: string };
  source?: RowSource;
  /** Absent while the user has left them as the script has them. */
  signIns?: string[];
  isPrivate?: boolean;
  atOnce: string;
  pace: string;
  startOver: boolean;
  /** Rows that another skill has sent are left out unless this is set. */
  playsSent: boolean;
  trial?: { batch: BatchId; row: number };
};

/** What was said of one set of rows, or for one script, does not hold for the next. */
export const UNREAD = {
  tab: null,
  header_row: null,
  columns: {},
  notations: [],
  leave_out: '',
  startOver: false,
  playsSent: false,
  trial: undefined,
};
const EMPTY: SheetDraft = { ...UNREAD, params: {}, atOnce: '', pace: '' };

let draft = EMPTY;
const listeners = new Set<() => void>();

export function changeDraft(change: Partial<SheetDraft>) {
  draft = { ...draft, ...change };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useDraft(): SheetDraft {
  return useSyncExternalStore(subscribe, () => draft);
}

export function forgetDraft(start: Partial<SheetDraft> = {}) {
  draft = EMPTY;
  changeDraft(start);
}

/** Gives the way to the screen on which a sheet is made ready, with what is known of it already. */
export function useNewSheet() {
  const { go } = useNavigation();
  return (start: Partial<SheetDraft>) => {
    // Rows that were chosen before there was a skill for them have been waiting for this one.
    forgetDraft(start.script && !draft.script ? { source: draft.source, ...start } : start);
    go({ screen: 'sheets', isNew: true });
  };
}
