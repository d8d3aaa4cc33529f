/** The inside of a worker: one instance of the module, which answers calls in turn. */

import { Session, initSync, setHost } from "../../../../target/web/engine/engine.js";
import type { Failure, Progress } from "../protocol/index.js";
import type { Call, FromWorker, ToWorker } from "./messages.js";

const MILLISECONDS_BETWEEN_REPORTS = 50;

/** Gives the handler of the worker's messages. */
export function serve(post: (message: FromWorker) => void): (message: ToWorker) => void {
  let instance: { session: Session; memory: WebAssembly.Memory } | undefined;
  let panic: string | undefined;
  let unsent: Progress | undefined;
  let reportedAt = 0;

  const flush = (): void => {
    if (unsent) post({ progress: unsent });
    [unsent, reportedAt] = [undefined, performance.now()];
  };
  const host = {
    progress(what: string, done: number, total: number | undefined, note: string): void {
      unsent = { what, done, total: total ?? null, note };
      if (performance.now() - reportedAt >= MILLISECONDS_BETWEEN_REPORTS) flush();
    },
    panicked(message: string): void {
      panic = message;
    },
  };

  return (message) => {
    try {
      if ("setup" in message) {
        const { memory } = initSync({ module: message.setup.module });
        setHost(host);
        instance = { session: new Session(message.setup.backEnd), memory };
      } else if (instance) {
        const reply = answer(instance.session, message.call);
        flush();
        post({ reply, bytes: instance.memory.buffer.byteLength });
      }
    } catch (error) {
      instance = undefined;
      post({ crash: failureOf(error, panic) });
    }
  };
}

function answer(session: Session, call: Call): string {
  switch (call.method) {
    case "send":
      return session.send(call.request, call.seed);
    case "lead":
      return session.lead(call.request, call.seed, call.question, call.rounds);
    case "share":
      return session.share(call.request, call.seed, call.question, call.tasks);
  }
}

function failureOf(error: unknown, panic: string | undefined): Failure {
  // When memory can't grow, Rust aborts with no panic. A size past the address space is a panic with these words.
  const isAbort = error instanceof WebAssembly.RuntimeError && error.message.includes("unreachable");
  if (panic === undefined ? isAbort : panic.includes("capacity overflow")) {
    return { kind: "budget", budget: "memory", message: "the memory that WebAssembly can have ran out", advice: [] };
  }
  // Firefox has its own kind of error for a stack that is full.
  if (error instanceof RangeError || (error instanceof Error && error.name === "InternalError")) {
    const message = `the game is too large for this JavaScript engine: ${error.message}`;
    return { kind: "budget", budget: "size", message, advice: [] };
  }
  return { kind: "internal", message: `a bug in Turnwright: ${panic ?? String(error)}`, advice: [] };
}
