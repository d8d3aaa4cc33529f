/** The library, on any platform. `node/` and `browser/` add how to find the module and start a worker. */

export { Engine, type AskOptions, type EngineOptions } from "./engine.js";
export { TurnwrightError } from "./error.js";
export type * from "./protocol/index.js";
export type { Session } from "./session.js";
export type { CallOptions, WorkerLike } from "./thread.js";
export type { BackEnd } from "./worker/messages.js";
