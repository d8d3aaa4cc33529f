// Compiled WebAssembly against the interpreter, on the built-in games. scripts/test-wasm has the random ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startEngine } from "./support.js";

const [interpreter, compiled] = await Promise.all(
  ["interpreter", "compiled"].map((backEnd) => startEngine({ backEnd, threads: 1 })),
);

/** Gives the reply that both back ends give. */
async function agreed(request) {
  const [expected, found] = await Promise.all([interpreter.ask(request), compiled.ask(request)]);
  assert.deepEqual(found, expected);
  return found;
}

const WITHOUT_TACTICS = ["boss", "ring", "shop", "wizard"];

for (const { name } of (await interpreter.ask({ do: "list" })).games) {
  test(`${name} has the same log and the same batch on both back ends`, async () => {
    const fight = { game: name, seed: 7, ...(WITHOUT_TACTICS.includes(name) && { think: 4 }) };
    assert.match((await agreed({ do: "run", ...fight, record: "full" })).log, /\n.+\n/);
    await agreed({ do: "sim", ...fight, fights: 50 });
  });
}

// A search resumes compiled code at every stop, and a sweep reads its constants from memory.
for (const [game, line] of [
  ["wizard", "solve"],
  ["risk", "odds --exact"],
  ["standoff", "versus"],
  ["party", "sim -n 2 --think 20 --breakdown --seed 7"],
  ["risk", "sweep --over attackers=1..12 --ask odds"],
]) {
  test(`\`${line}\` on ${game} has the same answer on both back ends`, () => agreed({ do: "command", game, line }));
}
