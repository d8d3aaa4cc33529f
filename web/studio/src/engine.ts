import workerScript from "generated:worker";
import { Engine, type Session } from "turnwright";
import { fromBase64 } from "./files/bytes.js";

/** Each worker compiles the game and holds it, so past this many they cost more memory than they save time. */
const MOST_THREADS = 16;

export const engine: Promise<Engine> = start();

/** The worker for quick requests, which must not wait behind a long question. */
export const quickSession: Promise<Session> = engine.then((engine) => engine.session());

/** A browser compiles each of the engine's functions when it is first called, so a small question now speeds the first. */
export async function warmUp(): Promise<void> {
  await Promise.all([
    (await engine).ask({ do: "command", line: "sim -n 1", game: "ogre", html: true }),
    (await quickSession).send({ do: "new", from: "ogre" }),
  ]);
}

async function start(): Promise<Engine> {
  // The engine comes after this script, so that the page is drawn before it has been read.
  await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const packed = new Blob([fromBase64(document.getElementById("engine")?.textContent ?? "")]);
  const bytes = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const response = new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  const address = URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
  return Engine.start({
    module: await WebAssembly.compileStreaming(response),
    spawn: () => new Worker(address),
    threads: Math.min(navigator.hardwareConcurrency, MOST_THREADS),
  });
}
