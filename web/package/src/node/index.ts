import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { Engine as AnyEngine, type EngineOptions, type WorkerLike } from "../index.js";
import type { FromWorker } from "../worker/messages.js";

export * from "../index.js";

export class Engine extends AnyEngine {
  static override async start(options: Partial<EngineOptions> = {}): Promise<Engine> {
    const module = options.module ?? (await readFile(new URL("../engine.wasm", import.meta.url)));
    const threads = options.threads ?? availableParallelism();
    return super.start({ ...options, module, threads, spawn: options.spawn ?? spawn });
  }
}

/** Only a busy worker keeps the process alive. */
function spawn(): WorkerLike {
  // The process's own flags, such as `--input-type`, may not suit a worker.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
  const face: WorkerLike = {
    postMessage(message) {
      worker.ref();
      worker.postMessage(message);
    },
    terminate: () => worker.terminate(),
    onmessage: null,
    onerror: null,
  };
  worker.on("message", (data: FromWorker) => {
    if (!("progress" in data)) worker.unref();
    face.onmessage?.({ data } as MessageEvent);
  });
  worker.on("error", ({ message }) => face.onerror?.({ message } as ErrorEvent));
  return face;
}
