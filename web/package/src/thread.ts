/** One worker, as its owner sees it. */

import { TurnwrightError, cancelled } from "./error.js";
import type { Progress } from "./protocol/index.js";
import type { Call, FromWorker, Setup, ToWorker } from "./worker/messages.js";

/** A web worker, or Node's behind the same face. */
export interface WorkerLike {
  postMessage(message: unknown): void;
  terminate(): unknown;
  onmessage: ((event: MessageEvent) => void) | null;
  onerror: ((event: ErrorEvent) => void) | null;
}

export interface CallOptions {
  /** Stops the work at once. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

interface Pending {
  resolve(reply: string): void;
  reject(error: TurnwrightError): void;
  onProgress: CallOptions["onProgress"];
}

/** It starts its worker when it is first called, and again after a stop or a crash. It takes one call at a time. */
export class Thread {
  /** The size of the worker's memory, which never shrinks. */
  bytes = 0;
  #worker: WorkerLike | undefined;
  #pending: Pending | undefined;
  readonly #spawn: () => WorkerLike;
  readonly #setup: Setup;

  constructor(spawn: () => WorkerLike, setup: Setup) {
    this.#spawn = spawn;
    this.#setup = setup;
  }

  async call(call: Call, { signal, onProgress }: CallOptions): Promise<string> {
    if (signal?.aborted) throw cancelled();
    // A busy worker reads no message, so the only way to stop it is to end it.
    const stop = (): void => this.stop();
    signal?.addEventListener("abort", stop);
    try {
      return await new Promise<string>((resolve, reject) => {
        this.#pending = { resolve, reject, onProgress };
        (this.#worker ??= this.#start()).postMessage({ call } satisfies ToWorker);
      });
    } finally {
      this.#pending = undefined;
      signal?.removeEventListener("abort", stop);
    }
  }

  /** Ends the worker. A call that is under way fails. */
  stop(error: TurnwrightError = cancelled()): void {
    if (this.#worker) {
      this.#worker.onmessage = this.#worker.onerror = null;
      this.#worker.terminate();
    }
    [this.#worker, this.bytes] = [undefined, 0];
    this.#pending?.reject(error);
  }

  #start(): WorkerLike {
    const worker = this.#spawn();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("progress" in data) return this.#pending?.onProgress?.(data.progress);
      if ("crash" in data) return this.stop(new TurnwrightError(data.crash));
      this.bytes = data.bytes;
      this.#pending?.resolve(data.reply);
    };
    worker.onerror = ({ message }) => {
      this.stop(new TurnwrightError({ kind: "internal", message: `a worker failed: ${message}`, advice: [] }));
    };
    worker.postMessage({ setup: this.#setup } satisfies ToWorker);
    return worker;
  }
}
