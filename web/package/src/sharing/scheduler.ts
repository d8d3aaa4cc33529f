/** Deals a round of tasks to the workers, a run at a time. */

import { TurnwrightError } from "../error.js";
import type { Thread } from "../thread.js";

/** Only the module knows what the numbers mean. They are text, since they may be past 2^53. */
export type Task = string;

export interface Round {
  /** The results of the first runs of tasks, in order. */
  shares: string[];
  /** Why there are no more. */
  stopped: "time" | "cancelled" | null;
}

/** Each run costs a setting up, and a stop loses the runs that are under way. */
const RUN_MILLISECONDS = { least: 100, most: 1000 };
/** A worker that joins must first compile the game. So one works alone, unless this much is left or has passed. */
const MILLISECONDS_ALONE = { left: 700, passed: 1500 };

export class Scheduler {
  readonly #threads: Thread[];
  readonly #work: (thread: Thread, tasks: Task[]) => Promise<string>;
  readonly #isLong: Promise<void>;
  readonly #startedAt = performance.now();
  #callOthers = (): void => {};
  /** In tasks a millisecond, over the latest run. */
  #rate = 0;

  constructor(threads: Thread[], work: (thread: Thread, tasks: Task[]) => Promise<string>) {
    this.#threads = threads;
    this.#work = work;
    this.#isLong = new Promise((resolve) => (this.#callOthers = resolve));
  }

  /** It fails with the error of the first task that has one, whichever worker finds its own first. */
  async run(tasks: Task[]): Promise<Round> {
    const results: ({ share: string } | { error: unknown })[] = [];
    let [next, runs] = [0, 0];
    const serve = async (thread: Thread): Promise<void> => {
      while (next < tasks.length) {
        const run = tasks.slice(next, (next += this.#size(tasks.length - next)));
        const [index, startedAt] = [runs++, performance.now()];
        try {
          results[index] = { share: await this.#work(thread, run) };
          this.#rate = run.length / Math.max(performance.now() - startedAt, 1);
          // The first few runs are mostly compiling, so they say little of the rest.
          if (runs > 3 && (tasks.length - next) / this.#rate > MILLISECONDS_ALONE.left) this.#callOthers();
        } catch (error) {
          [results[index], next] = [{ error }, tasks.length];
        }
      }
    };
    const [first, others] = [this.#threads.slice(0, 1).map(serve), this.#threads.slice(1)];
    const timer = setTimeout(
      this.#callOthers,
      Math.max(this.#startedAt + MILLISECONDS_ALONE.passed - performance.now(), 0),
    );
    await Promise.race([...first, this.#isLong]);
    clearTimeout(timer);
    await Promise.all([...first, ...others.map(serve)]);

    const shares: string[] = [];
    for (const result of results) {
      if ("error" in result) return { shares, stopped: stopOf(result.error) };
      shares.push(result.share);
    }
    return { shares, stopped: null };
  }

  /** Runs shrink toward the end of a round, so that the workers finish together. */
  #size(left: number): number {
    const even = left / this.#threads.length;
    const wanted = Math.max(even / 2, this.#rate * RUN_MILLISECONDS.least);
    return Math.max(Math.ceil(Math.min(wanted, even, this.#rate * RUN_MILLISECONDS.most)), 1);
  }
}

/** Any other error is thrown. */
function stopOf(error: unknown): "time" | "cancelled" {
  const budget = error instanceof TurnwrightError ? error.budget : undefined;
  if (budget === "time" || budget === "cancelled") return budget;
  throw error;
}
