/**
 * One question, on many workers that share no memory.
 *
 * The first worker leads. It answers the question, or gives a round of tasks for all the workers. It is then asked
 * again with the results of every round so far, until it has an answer.
 */

import { TurnwrightError, cancelled } from "../error.js";
import type { Limits, Progress } from "../protocol/index.js";
import type { CallOptions, Thread } from "../thread.js";
import { decode, drawSeed, encode } from "../wire.js";
import { ProgressSum } from "./progress.js";
import { Scheduler, type Round, type Task } from "./scheduler.js";

/** The most time in which to make a partial answer of a question that was stopped. */
const SECONDS_TO_WIND_UP = 10;

export class Question {
  readonly #request: { limits?: Limits };
  readonly #id: { question: number; seed: number };
  readonly #threads: [Thread, ...Thread[]];
  readonly #options: CallOptions;
  readonly #startedAt = performance.now();
  readonly #rounds: Round[] = [];

  constructor(request: { limits?: Limits }, number: number, threads: [Thread, ...Thread[]], options: CallOptions) {
    // It is sent many times, so its files are encoded once.
    this.#request = JSON.parse(encode(request));
    this.#id = { question: number, seed: drawSeed() };
    this.#threads = threads;
    this.#options = options;
  }

  async answer<Reply>(givesPartial: () => boolean): Promise<Reply> {
    const progress = new ProgressSum(this.#options.onProgress);
    const scheduler = new Scheduler(this.#threads, (thread, tasks) => this.#share(thread, tasks, progress.add(tasks)));
    try {
      for (;;) {
        // Going over the earlier rounds again is no progress.
        const onProgress = this.#rounds.length ? undefined : this.#options.onProgress;
        const step = await this.#lead<Reply>({ ...this.#options, onProgress });
        if (!isRound(step)) return step;
        progress.begin(step.tasks);
        this.#rounds.push(await scheduler.run(step.tasks));
      }
    } catch (error) {
      const isCancelled = error instanceof TurnwrightError && error.budget === "cancelled";
      if (!isCancelled || !givesPartial() || !this.#rounds.some((round) => round.shares.length)) throw error;
    }
    this.#rounds.push({ shares: [], stopped: "cancelled" });
    const last = await this.#lead<Reply>({}, SECONDS_TO_WIND_UP);
    if (isRound(last)) throw cancelled();
    return last;
  }

  /** The leader's time is for its own work, or else it could not put together what the others did in theirs. */
  async #lead<Reply>(options: CallOptions, seconds?: number): Promise<Reply | { tasks: Task[] }> {
    const call = { ...this.#id, request: this.#within(seconds), rounds: JSON.stringify(this.#rounds) };
    return decode(await this.#threads[0].call({ method: "lead", ...call }, options));
  }

  async #share(thread: Thread, tasks: Task[], onProgress: (progress: Progress) => void): Promise<string> {
    const [allowed, spent] = [this.#request.limits?.max_time, (performance.now() - this.#startedAt) / 1000];
    const request = this.#within(typeof allowed === "number" ? Math.max(allowed - spent, 0) : undefined);
    const call = { method: "share", ...this.#id, request, tasks: JSON.stringify(tasks) } as const;
    return decode<{ share: string }>(await thread.call(call, { ...this.#options, onProgress })).share;
  }

  #within(seconds: number | undefined): string {
    const limits = seconds === undefined ? this.#request.limits : { ...this.#request.limits, max_time: seconds };
    return JSON.stringify({ ...this.#request, limits });
  }
}

function isRound(step: unknown): step is { tasks: Task[] } {
  return Object.hasOwn(step as object, "tasks");
}
