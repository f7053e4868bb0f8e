import type { Event, Failure, Request } from '@protocol';
import { useEffect, useEffectEvent, useState } from 'react';
import { keepFresh } from './changes';
import { type Answer, ask, toFailure } from './request';

/**
 * The answer to a request, asked for again after each event that `matters`. Both parts are absent at first,
 * and while there is no request. `replace` takes a newer answer, such as the one that a change was answered with.
 */
export function useAnswer<R extends Request>(request: R | undefined, matters?: (event: Event) => boolean) {
  const key = JSON.stringify(request ?? null);
  const [state, setState] = useState<{ key: string; value?: Answer<R>; failure?: Failure }>();
  const isRelevant = useEffectEvent((event: Event) => matters?.(event) ?? false);

  useEffect(() => {
    const asked = JSON.parse(key) as R | null;
    if (!asked) return;
    const load = async (wanted: () => boolean) => {
      const outcome = await ask(asked).then(
        (value) => ({ value }),
        (error) => ({ failure: toFailure(error) }),
      );
      if (wanted()) setState({ key, ...outcome });
    };
    return keepFresh(load, (event) => isRelevant(event), 250);
  }, [key]);

  const current = state?.key === key ? state : undefined;
  return { value: current?.value, failure: current?.failure, replace: (value: Answer<R>) => setState({ key, value }) };
}
