import { Engine as AnyEngine, type EngineOptions } from "../index.js";

export * from "../index.js";

export class Engine extends AnyEngine {
  /** Bundlers know this form of address, and copy the two files that it names. */
  static override async start(options: Partial<EngineOptions> = {}): Promise<Engine> {
    const spawn = (): Worker => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    const module =
      options.module ?? (await WebAssembly.compileStreaming(fetch(new URL("../engine.wasm", import.meta.url))));
    return super.start({ ...options, module, spawn: options.spawn ?? spawn });
  }
}
