import { batch, signal } from "@preact/signals";
import type { Failure, Progress, Reply, Request } from "turnwright";
import { engine } from "../engine.js";
import { oneAtATime } from "../work/one-at-a-time.js";
import { failureOf } from "../failure.js";

/** How long a slider or a field must rest before its question is asked. */
const MILLISECONDS_AT_REST = 60;
/** Stopping ends the workers, and their compiled game with them. So work that is no longer wanted has this long to end. */
const MILLISECONDS_OF_GRACE = 1500;

export interface Asked {
  /** The form that it came from. */
  topic: string;
  request: Request<"command">;
}

export interface Answered extends Asked {
  reply: Reply<"command">;
}

/** Keeps an answer in step with a question that changes. Only the latest question's answer is ever shown. */
export class Asker {
  readonly status = signal<"idle" | "working" | "ready" | "failed" | "stopped">("idle");
  /** The last answer stays while the next is worked out. */
  readonly answer = signal<Answered | undefined>(undefined);
  readonly failure = signal<Failure | undefined>(undefined);
  readonly progress = signal<Progress | undefined>(undefined);
  readonly #onFailure: ((failure: Failure) => void) | undefined;
  readonly #run = oneAtATime(() => this.#askLatest());
  /** The first question comes from no slider, so it needs no rest. */
  #hasAsked = false;
  #wanted: Asked | undefined;
  /** The wanted question, once it has rested and until it is asked. */
  #due: Asked | undefined;
  #running: { stop: AbortController; since: number } | undefined;
  #timers: ReturnType<typeof setTimeout>[] = [];

  /** `onFailure` may ask something else, and the failure is then not shown. */
  constructor(onFailure?: (failure: Failure) => void) {
    this.#onFailure = onFailure;
  }

  ask(asked: Asked): void {
    this.#want(asked, "working");
    const rest = (): void => {
      this.#due = asked;
      void this.#run();
    };
    this.#timers.push(setTimeout(rest, this.#hasAsked ? MILLISECONDS_AT_REST : 0));
    this.#hasAsked = true;
  }

  again(): void {
    if (this.#wanted) this.ask({ ...this.#wanted });
  }

  /** A question is about to come. */
  expect(): void {
    this.#want(undefined, "working");
  }

  clear(): void {
    this.#want(undefined, "idle");
    this.answer.value = this.failure.value = undefined;
  }

  /** Work that has something to show gives that, as a partial answer. */
  stop(): void {
    this.#running?.stop.abort();
    if (this.#running && !this.#timers.length) return;
    this.#want(this.#wanted && { ...this.#wanted }, "stopped");
  }

  #want(asked: Asked | undefined, status: "idle" | "working" | "stopped"): void {
    this.#timers.splice(0).forEach(clearTimeout);
    [this.#wanted, this.#due] = [asked, undefined];
    [this.status.value, this.progress.value] = [status, undefined];
    const running = this.#running;
    if (!running) return;
    const left = running.since + MILLISECONDS_OF_GRACE - performance.now();
    this.#timers.push(setTimeout(() => running.stop.abort(), left));
  }

  async #askLatest(): Promise<void> {
    const asked = this.#due;
    if (!asked) return;
    this.#due = undefined;
    this.#timers.splice(0).forEach(clearTimeout);
    const stop = new AbortController();
    const isWanted = (): boolean => asked === this.#wanted;
    const onProgress = (progress: Progress): void => void (isWanted() && (this.progress.value = progress));
    this.#running = { stop, since: performance.now() };
    try {
      const reply = await (await engine).ask(asked.request, { signal: stop.signal, onProgress });
      if (isWanted()) this.#end("ready", { ...asked, reply }, undefined);
    } catch (error) {
      const failure = failureOf(error);
      if (isWanted()) this.#onFailure?.(failure);
      if (!isWanted()) return;
      if (failure.budget === "cancelled") this.#end("stopped", undefined, undefined);
      else this.#end("failed", this.answer.peek(), failure);
    } finally {
      this.#running = undefined;
    }
  }

  #end(status: "ready" | "failed" | "stopped", answer: Answered | undefined, failure: Failure | undefined): void {
    batch(() => {
      [this.status.value, this.answer.value, this.failure.value] = [status, answer, failure];
      this.progress.value = undefined;
    });
  }
}
