import type { Reply, Request, StatelessVerb } from "./protocol/index.js";
import { Queue } from "./queue.js";
import { Session } from "./session.js";
import { Question } from "./sharing/question.js";
import { Thread, type CallOptions, type WorkerLike } from "./thread.js";
import { BACK_ENDS, type BackEnd } from "./worker/messages.js";

/** A worker whose memory has grown past this is ended after its question, which is the only way to give that back. */
const MOST_IDLE_BYTES = 256e6;

export interface EngineOptions {
  /** `engine.wasm`. */
  module: BufferSource | WebAssembly.Module;
  /** Starts a web worker that runs `turnwright/worker.js`. */
  spawn: () => WorkerLike;
  /** How many workers share a question. By default there is one for each core. */
  threads?: number;
  backEnd?: BackEnd;
}

export interface AskOptions extends CallOptions {
  /** Whether a stopped question gives what it has so far, if it has anything. It does by default. */
  partial?: boolean;
}

/** The engine, in a pool of workers. An answer is the same on any number of them. */
export class Engine {
  readonly #newThread: () => Thread;
  readonly #threads: [Thread, ...Thread[]];
  readonly #sessions = new Set<Session>();
  readonly #queue = new Queue();
  #questions = 0;

  static async start(options: EngineOptions): Promise<Engine> {
    const { module, spawn, threads = navigator.hardwareConcurrency, backEnd = "auto" } = options;
    if (!Number.isInteger(threads) || threads < 1) throw new RangeError("`threads` is a whole number from 1");
    if (!BACK_ENDS.includes(backEnd)) throw new RangeError(`\`backEnd\` is one of ${BACK_ENDS.join(", ")}`);
    const compiled = module instanceof WebAssembly.Module ? module : await WebAssembly.compile(module);
    return new this(() => new Thread(spawn, { module: compiled, backEnd }), threads);
  }

  protected constructor(newThread: () => Thread, threads: number) {
    this.#newThread = newThread;
    this.#threads = [newThread(), ...Array.from({ length: threads - 1 }, newThread)];
  }

  /** Answers a request that needs no fight under way. Requests take turns, and each has all the workers. */
  ask<V extends StatelessVerb>(request: Request<V>, options: AskOptions = {}): Promise<Reply<V>> {
    const { onProgress, partial = true } = options;
    const givesPartial = (): boolean => partial && !this.#queue.isClosed;
    return this.#queue.add(options.signal, async (signal) => {
      try {
        const question = new Question(request as object, ++this.#questions, this.#threads, { signal, onProgress });
        return await question.answer<Reply<V>>(givesPartial);
      } finally {
        for (const thread of this.#threads) if (thread.bytes > MOST_IDLE_BYTES || this.#queue.isClosed) thread.stop();
      }
    });
  }

  /** A session is for stepping a fight, and for quick requests that must not wait behind a long question. */
  session(): Session {
    const session: Session = new Session(this.#newThread(), () => this.#sessions.delete(session));
    this.#sessions.add(session);
    return session;
  }

  /** Ends every worker. Requests that have no answer yet fail as cancelled. */
  close(): void {
    this.#queue.close();
    for (const thread of this.#threads) thread.stop();
    for (const session of this.#sessions) session.close();
  }
}
