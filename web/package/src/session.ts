import type { Reply, Request, Verb } from "./protocol/index.js";
import { Queue } from "./queue.js";
import type { CallOptions, Thread } from "./thread.js";
import { decode, drawSeed, encode } from "./wire.js";

/** A worker of its own, which answers requests in order and can hold a fight. */
export class Session {
  readonly #thread: Thread;
  readonly #queue = new Queue();
  readonly #onClose: () => void;

  constructor(thread: Thread, onClose: () => void) {
    this.#thread = thread;
    this.#onClose = onClose;
  }

  /** Stopping a request that has begun ends the worker, and the fight with it. So does a crash. */
  async send<V extends Verb>(request: Request<V>, { signal, onProgress }: CallOptions = {}): Promise<Reply<V>> {
    const call = { method: "send", request: encode(request), seed: drawSeed() } as const;
    return decode(await this.#queue.add(signal, (signal) => this.#thread.call(call, { signal, onProgress })));
  }

  close(): void {
    this.#queue.close();
    this.#thread.stop();
    this.#onClose();
  }
}
