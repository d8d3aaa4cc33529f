// The built package, and the real binary, which $TURNWRIGHT names.
import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { Engine } from "../../../target/npm/package/node/index.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const BINARY = resolve(process.env.TURNWRIGHT ?? join(ROOT, "target/debug/turnwright"));

/** An engine that is closed when the file's tests end. */
export async function startEngine(options) {
  const engine = await Engine.start(options);
  after(() => engine.close());
  return engine;
}

/** The JSON answer of a line for a terminal, which begins with `turnwright`. */
export function answerOf(command, cwd) {
  const script = `turnwright() { "$0" "$@" --json; }; ${command}`;
  const options = { cwd, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" };
  return JSON.parse(execFileSync("bash", ["-c", script, BINARY], options));
}
