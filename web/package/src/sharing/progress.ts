import type { Progress } from "../protocol/index.js";
import type { Task } from "./scheduler.js";

/** Adds up the progress of the runs of a question's tasks. */
export class ProgressSum {
  readonly #tell: ((progress: Progress) => void) | undefined;
  #done = 0;
  /** What was done before this round, and how many tasks the round has. */
  #round = { before: 0, tasks: 0 };

  constructor(tell: ((progress: Progress) => void) | undefined) {
    this.#tell = tell;
  }

  begin(tasks: Task[]): void {
    this.#round = { before: this.#done, tasks: tasks.length };
  }

  /** Gives the listener for one run. The total takes every task to be as large as those of that run. */
  add(run: Task[]): (progress: Progress) => void {
    let counted = 0;
    return (progress) => {
      [this.#done, counted] = [this.#done + Math.max(progress.done - counted, 0), Math.max(progress.done, counted)];
      const { before, tasks } = this.#round;
      const total = progress.total && Math.max(before + Math.round((progress.total / run.length) * tasks), this.#done);
      this.#tell?.({ ...progress, done: this.#done, total });
    };
  }
}
