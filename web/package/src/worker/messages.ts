/** What passes between a worker and its owner. */

import type { Failure, Progress } from "../protocol/index.js";

/** `compiled` makes WebAssembly of each game at once, and `auto` does so when that repays the time. */
export const BACK_ENDS = ["auto", "compiled", "interpreter"] as const;
export type BackEnd = (typeof BACK_ENDS)[number];

export interface Setup {
  module: WebAssembly.Module;
  backEnd: BackEnd;
}

/** A method of the module's `Session`, with its arguments. */
export type Call = { request: string; seed: number } & (
  | { method: "send" }
  | { method: "lead"; question: number; rounds: string }
  | { method: "share"; question: number; tasks: string }
);

export type ToWorker = { setup: Setup } | { call: Call };

export type FromWorker =
  | { progress: Progress }
  /** `bytes` is the size of the module's memory. */
  | { reply: string; bytes: number }
  /** The worker can't go on. */
  | { crash: Failure };
