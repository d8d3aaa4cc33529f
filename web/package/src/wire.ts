/** Requests and replies as the text that the module reads and writes. */

import { fromBase64, toBase64 } from "./base64.js";
import { TurnwrightError } from "./error.js";
import type { Failure } from "./protocol/index.js";

/** Bytes go as base64, and a `bigint`, such as a seed past 2^53, as its digits. */
export function encode(request: object): string {
  return JSON.stringify(request, function (this: Record<string, unknown>, key: string, value: unknown) {
    // Node's `Buffer` has made JSON of itself by now.
    const given = this[key];
    if (given instanceof Uint8Array) return { base64: toBase64(given) };
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new TurnwrightError({ kind: "bad_input", message: `bad request: \`${key}\` is ${value}`, advice: [] });
    }
    return typeof value === "bigint" ? String(value) : value;
  });
}

/** The reply, with its `files` as bytes. An error is thrown. */
export function decode<Reply>(text: string): Reply {
  const reply: { error?: Failure; files?: Record<string, { base64: string }> } = JSON.parse(text);
  if (reply.error) throw new TurnwrightError(reply.error);
  if (!reply.files) return reply as Reply;
  const files = Object.entries(reply.files).map(([path, { base64 }]) => [path, fromBase64(base64)]);
  return { ...reply, files: Object.fromEntries(files) } as Reply;
}

/** A seed for a request that gives none. */
export function drawSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
