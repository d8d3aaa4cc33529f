import { signal, type Signal } from "@preact/signals";

/** One of a few options, which the browser remembers once the user has chosen. */
export function preference<T extends string>(name: string, options: readonly T[], initial: T): Signal<T> {
  const key = `turnwright.${name}`;
  const stored = whereAllowed(() => localStorage.getItem(key));
  const chosen = signal(options.find((option) => option === stored) ?? initial);
  let last = chosen.peek();
  chosen.subscribe((value) => {
    if (value !== last) whereAllowed(() => localStorage.setItem(key, value));
    last = value;
  });
  return chosen;
}

/** A browser may forbid storage. The choice then lasts as long as the page. */
function whereAllowed<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
