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
/** A worker that joins must first compile the game, so quick work is left to one. */
const MILLISECONDS_ALONE = 100;

export class Scheduler {
  readonly #threads: Thread[];
  readonly #work: (thread: Thread, tasks: Task[]) => Promise<string>;
  #isLong: Promise<void> | undefined;
  /** In tasks a millisecond, over the latest run. */
  #rate = 0;

  constructor(threads: Thread[], work: (thread: Thread, tasks: Task[]) => Promise<string>) {
    this.#threads = threads;
    this.#work = work;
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
        } catch (error) {
          [results[index], next] = [{ error }, tasks.length];
        }
      }
    };
    const [first, others] = [this.#threads.slice(0, 1).map(serve), this.#threads.slice(1)];
    await Promise.race([
      ...first,
      (this.#isLong ??= new Promise((resolve) => setTimeout(resolve, MILLISECONDS_ALONE))),
    ]);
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
