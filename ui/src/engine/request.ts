import type { Failure, Request, Response } from '@protocol';
import { invoke } from '@tauri-apps/api/core';

/** The response that each request is answered with. */
const ANSWERS = {
  welcome: 'welcome',
  start_task: 'started',
  start_tour: 'started',
  play: 'started',
  batches: 'batches',
  rerun: 'started',
  stop: 'done',
  steer: 'done',
  take_over: 'done',
  drive: 'done',
  get_browser: 'browser',
  get_stuck: 'stuck',
  hand_back: 'done',
  keep_steps: 'done',
  by_hand: 'by_hand',
  sign_ins: 'sign_ins',
  point: 'pointed',
  answer: 'done',
  schedules: 'schedules',
  consents: 'consents',
  reply: 'done',
  tell: 'started',
  get_rows: 'rows',
  results: 'results',
  history: 'history',
  get_run: 'run',
  get_steps: 'run',
  get_actions: 'actions',
  get_action: 'action',
  get_last_success: 'last_success',
  list_other_runs: 'runs',
  list_model_requests: 'model_requests',
  get_sent: 'sent',
  compare: 'comparison',
  get_script: 'script',
  fix: 'fix',
  skills: 'skills',
  groups: 'groups',
  mend: 'repairs',
  routing: 'routing',
  list_files: 'files',
  reveal: 'done',
  get_settings: 'settings',
  save_settings: 'settings',
  secrets: 'secrets',
  remotes: 'remotes',
  list_models: 'models',
  get_price: 'price',
  find_local_servers: 'local_servers',
  doctor: 'findings',
} as const satisfies Record<Request['type'], Response['type']>;

export type Answer<R extends Request> =
  Extract<Response, { type: (typeof ANSWERS)[R['type']] }> extends { value: infer Value } ? Value : undefined;

/** Rejects with something that `toFailure` understands. */
export async function ask<R extends Request>(request: R): Promise<Answer<R>> {
  const response = await invoke<Response & { value: Answer<R> }>('request', { request });
  if (response.type !== ANSWERS[request.type]) throw new Error(`${request.type} was answered with ${response.type}`);
  return response.value;
}

export function toFailure(error: unknown): Failure {
  if (typeof error === 'object' && error !== null && 'code' in error && 'step' in error) return error as Failure;
  const message = 'Something went wrong inside Errand. Try again, and restart Errand if it keeps happening.';
  return { code: 'internal', message, step: null, line: null, detail: String(error) };
}

/** The window is watched by someone who can be asked for consent. */
export const RUN_OPTIONS = { config: [] as string[], consent: 'ask' } as const;

/** As `since`, asks for a run's head without its cards. */
export const NO_CARDS = 2 ** 32 - 1;
