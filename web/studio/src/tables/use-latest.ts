import { useEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "../failure.js";

export interface Latest<T> {
  /** The last value, which stays while a newer one is worked out. */
  value?: T;
  error?: string;
  isCurrent: boolean;
}

/**
 * Works something out again whenever its inputs change. Stopping a request would end the worker that the panes share,
 * so one that has begun is left to finish, and those that are outdated before their turn are skipped.
 */
export function useLatest<T>(work: () => Promise<T>, inputs: unknown[]): Latest<T> {
  const [done, setDone] = useState<{ value?: T; error?: string; inputs?: unknown[] }>({});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let isWanted = true;
    queue.current = queue.current.then(async () => {
      if (!isWanted) return;
      const result = await work().then(
        (value) => ({ value }),
        (error: unknown) => ({ error: failureOf(error).message }),
      );
      if (isWanted) setDone({ ...result, inputs });
    });
    return () => void (isWanted = false);
  }, inputs);
  return { ...done, isCurrent: done.inputs?.every((input, index) => input === inputs[index]) ?? false };
}
