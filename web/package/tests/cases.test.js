// The cases of the built-in games, which the command's tests also run.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { ROOT, startEngine } from "./support.js";

const CASES = join(ROOT, "crates/cli/tests/cases");
const engine = await startEngine({ backEnd: "compiled" });

/** A number with more digits than JavaScript keeps becomes text, which the engine takes too. */
function readCases(path) {
  const quoteLong = (token) => (/^[-\d.]{17,}$/.test(token) && !token.startsWith("0.") ? `"${token}"` : token);
  return JSON.parse(readFileSync(path, "utf8").replace(/"(?:[^"\\]|\\.)*"|[-\d.e+]+/g, quoteLong));
}

function requestOf([verb, ...words]) {
  const request = { do: verb };
  while (words.length) {
    const flag = words.shift();
    const value = words.length && !words[0].startsWith("--") ? words.shift() : true;
    if (flag === "-n") request.fights = Number(value);
    else if (flag === "--over") request.over = Object.fromEntries([value.split("=")]);
    else request[flag.slice(2)] = value;
  }
  return request;
}

/** Everything in `expected` must be in `found`. */
function assertWithin(expected, found, tolerance, place) {
  if (expected === null || typeof expected !== "object") {
    const isNear = typeof expected === "number" && typeof found === "number" && Math.abs(expected - found) <= tolerance;
    return assert.ok(isNear || expected === found, `${place}: expected ${expected}, found ${found}`);
  }
  if (Array.isArray(expected)) assert.equal(found.length, expected.length, place);
  for (const [key, value] of Object.entries(expected)) assertWithin(value, found?.[key], tolerance, `${place}.${key}`);
}

async function check(game, { ask, params, expect, error, stdin, stdout, tolerance = 1e-9 }, place) {
  const request = { ...requestOf(ask), game, params, ...(ask[0] === "run" && { record: "full" }) };
  if (error) return assert.rejects(engine.ask(request), { kind: "bad_input" }, place);
  const { answer, log } = await engine.ask(request);
  assertWithin(expect, answer, tolerance, place);
  if (log) assertWithin({ ...answer, valid: true }, (await engine.ask({ do: "verify", logs: [log] })).answer, 0, place);
  if (stdin) assert.equal((await engine.ask({ do: "judge", game, input: stdin })).answer.output, stdout, place);
}

for (const file of readdirSync(CASES)) {
  const game = basename(file, ".json");
  test(`the cases of ${game}`, async () => {
    const cases = readCases(join(CASES, file));
    assert.ok(cases.length);
    for (const [index, each] of cases.entries()) await check(game, each, `case ${index + 1}`);
  });
}
