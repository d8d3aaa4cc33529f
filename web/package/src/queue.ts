import { cancelled } from "./error.js";

/** Does pieces of work one after another. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  readonly #closing = new AbortController();

  /** `work` gets a signal that also fires when the queue is closed. Work that is stopped as it waits fails at once. */
  add<T>(own: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const signal = AbortSignal.any([this.#closing.signal, ...(own ? [own] : [])]);
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(cancelled());
      if (signal.aborted) return giveUp();
      signal.addEventListener("abort", giveUp);
      this.#last = this.#last.then(() => {
        signal.removeEventListener("abort", giveUp);
        return signal.aborted ? undefined : work(signal).then(resolve, reject);
      });
    });
  }

  get isClosed(): boolean {
    return this.#closing.signal.aborted;
  }

  close(): void {
    this.#closing.abort();
  }
}
