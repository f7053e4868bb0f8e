import { useFixing } from '../../fix/Fixing';
import { RepeatNotice } from '../RepeatNotice';

/** The forms that a recording's script, as it reads now, sends more than once. */
export function Repeats() {
  const { state, edit } = useFixing(true);
  return state?.repeats.map((repeat) => (
    <RepeatNotice
      key={repeat.step}
      repeat={repeat}
      onKeepLast={() => edit({ type: 'keep_last_try', step: repeat.step }, { base: state.source })}
    />
  ));
}
