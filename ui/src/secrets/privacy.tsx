import type { RunHead, RunOptions } from '@protocol';
import { useAnswer } from '../engine/useAnswer';
import { Notice } from '../parts/Notice';
import { Tick } from '../parts/Tick';
import { isLive } from '../words/status';

/** `chosen` is absent while the user has left the box as Settings has it. */
export function withPrivacy(options: RunOptions, chosen: boolean | undefined): RunOptions {
  return chosen === undefined ? options : { ...options, config: [...options.config, `private=${chosen}`] };
}

export function PrivateChoice({ value, onChange }: { value: boolean | undefined; onChange: (value: boolean) => void }) {
  const usual = useAnswer({ type: 'get_settings' }).value?.settings.private ?? false;
  return <Tick label="Private run: keep nothing that the pages show" value={value ?? usual} onChange={onChange} />;
}

export function PrivateNotice({ head }: { head: RunHead }) {
  if (!head.private || isLive(head.status)) return null;
  const { kind } = head.origin;
  const made = kind === 'task' ? ', answer and script' : kind === 'recording' ? ' and script' : ' and result';
  const lost = `steps, pictures${made}`;
  return (
    <Notice tone="quiet" title="This was a private run">
      <p>
        {head.private === 'in_memory'
          ? `Its ${lost} are not saved, and go when you close Errand. Copy or export what you need.`
          : `Its ${lost} were not kept. History has only what you asked for, how it ended, and any files that it saved.`}
      </p>
    </Notice>
  );
}
