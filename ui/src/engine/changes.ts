import type { Event } from '@protocol';
import { Channel, invoke } from '@tauri-apps/api/core';

/** `missed` stands for events that were lost, after which anything may have changed. */
export type Change = Event | { type: 'missed' };

const listeners = new Set<(change: Change) => void>();

/** The engine follows the runs and schedules of other processes, but is not told when they change these files. */
const WHILE_AWAY: Change[] = [{ type: 'skills_changed' }, { type: 'results_changed' }];

function announce(changes: Change[]) {
  for (const change of changes) for (const listener of listeners) listener(change);
}

export function connect(): Promise<void> {
  const channel = new Channel<{ events: Event[]; missed: boolean }>(({ events, missed }) =>
    announce(missed ? [{ type: 'missed' }, ...events] : events),
  );
  addEventListener('focus', () => announce(WHILE_AWAY));
  return invoke('listen', { channel });
}

/** Returns the way to stop listening. */
export function onChange(listener: (change: Change) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * Calls `load` now and after each change that `matters`, until the function returned is called. One load is under way
 * at a time, and each is followed by a rest at least as long as it took, so a busy run cannot take the window over.
 */
export function keepFresh(
  load: (wanted: () => boolean) => Promise<void>,
  matters: (event: Event) => boolean,
  restMs = 0,
): () => void {
  let wanted = true;
  let stale = false;
  let loading = false;

  async function refresh() {
    stale = true;
    if (loading) return;
    loading = true;
    while (stale && wanted) {
      stale = false;
      const began = performance.now();
      await load(() => wanted);
      await new Promise((resume) => setTimeout(resume, Math.max(restMs, performance.now() - began)));
    }
    loading = false;
  }

  const stopListening = onChange((change) => {
    if (change.type === 'missed' || matters(change)) void refresh();
  });
  void refresh();
  return () => {
    wanted = false;
    stopListening();
  };
}
