// Questions that workers share, and what happens when one is stopped or goes wrong.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, answerOf, startEngine } from "./support.js";

const engine = await startEngine({ threads: 3 });
const LONG = { do: "sim", game: "ogre", fights: 30_000_000, seed: 1 };

const LINES = [
  ["ogre", "sim -n 300000"],
  ["ogre", "sim --precision 0.3%"],
  ["jrpg", "sim -n 900 --draw heroes=2 --each 7 --breakdown"],
  ["party", "sim -n 6 --think 20"],
  ["risk", "compare --precision 1% --with attackers=5"],
  ["party", "compare -n 300 --draw heroes=2 --with heroes.knight.hp=50"],
  ["risk", "compare -n 300 --with attackers=8 --over defenders=2,5,9"],
  ["risk", "sweep --over attackers=1..9 --over defenders=1..4 --ask 'odds --exact'"],
  ["risk", "sweep --over attackers=1..30 --ask 'sim -n 2000'"],
  ["risk", "tune --over attackers=1..30 --ask 'sim -n 800' --closest win.attacker=0.7"],
  ["risk", "tune --over attackers=1..30 --ask odds --first 'win.attacker > 0.9'"],
  ["risk", "weights --step attackers=1 -n 300"],
  ["party", "teams --pick heroes --orders --fights 2000"],
  ["party", "meta --pick heroes --pick foes --size 2 --fights 20000"],
];

for (const [game, line] of LINES) {
  test(`\`${line}\` gives what its command gives`, async () => {
    const { answer, command } = await engine.ask({ do: "command", game, line });
    assert.deepEqual(answer, answerOf(command));
  });
}

test("a report gives each question's own answer, whether it has one or many", async () => {
  const text = `format = 2
extends = "ogre"
[questions]
a = "sim -n 5000"
b = "odds"
c = "sim -n 70"`;
  for (const only of [[], ["c"]]) {
    const { answer } = await engine.ask({ do: "report", text, only, seed: 4 });
    assert.equal(answer.questions.length, only.length || 3);
    assert.deepEqual(answer.questions.at(-1).answer.win, answerOf("turnwright sim ogre -n 70 --seed 4").win);
  }
});

test("a wrong option of the engine is refused at once", async () => {
  await assert.rejects(startEngine({ threads: 0 }), RangeError);
  await assert.rejects(startEngine({ backEnd: "native" }), RangeError);
});

test("a seed is drawn afresh, and one past 2^53 is kept whole", async () => {
  const seedOf = async (seed) => (await engine.ask({ do: "sim", game: "ogre", fights: 5, seed })).answer.seed;
  assert.ok(new Set([await seedOf(), await seedOf(), await seedOf()]).size > 1);
  assert.equal(await seedOf(2n ** 64n - 1n), "18446744073709551615");
});

test("a stopped batch gives the answer for its first fights", async () => {
  const stop = new AbortController();
  const onProgress = ({ done, total }) => done > total / 100 && stop.abort();
  const { answer } = await engine.ask(LONG, { signal: stop.signal, onProgress });
  assert.equal(answer.stopped, "cancelled");
  assert.deepEqual(answer.win, answerOf(`turnwright sim ogre -n ${answer.fights} --seed 1`).win);
});

test("a stopped search fails as cancelled, and the request behind it is answered", async () => {
  const stop = new AbortController();
  const search = engine.ask({ do: "versus", game: "pig" }, { signal: stop.signal, onProgress: () => stop.abort() });
  const next = engine.ask({ do: "solve", game: "boss" });
  await assert.rejects(search, { name: "TurnwrightError", kind: "budget", budget: "cancelled" });
  assert.equal((await next).answer.rounds, 17);
});

test("the time limit is that of the whole question", async () => {
  const { answer } = await engine.ask({ ...LONG, fights: 1e12, limits: { max_time: 2 } });
  assert.equal(answer.stopped, "time");
});

test("a search that outgrows its memory says so", async () => {
  const request = { do: "odds", game: "ogre", params: { per_side: 6 }, limits: { max_memory: 3e6 } };
  await assert.rejects(engine.ask(request), { kind: "budget", budget: "memory" });
});

test("of many fights that fail, the first is reported", async () => {
  const text = `format = 2
round = "damage(front(b), 1000000 / (d50000 - 1))"
sides = [{ name = "a", units = [{ hp = 1 }] }, { name = "b", units = [{ hp = 1 }] }]`;
  const request = { do: "sim", text, fights: 5_000_000, seed: 1 };
  const alone = await engine.session().send(request).catch(String);
  assert.match(alone, /this was fight \d+/);
  assert.equal(await engine.ask(request).catch(String), alone);
});

test("a session steps a fight, and its log can be watched", async () => {
  const session = engine.session();
  const { game, files } = await session.send({ do: "new", from: "boss" });
  let reply = await session.send({ do: "start", game, files, set: { boss_hp: "35" } });
  await assert.rejects(session.send({ do: "choose", option: "fly" }), { kind: "bad_input" });
  while (reply.menu) reply = await session.send({ do: "choose", option: "reckless" });
  assert.equal(reply.result.winner, "player");
  const { log } = await session.send({ do: "save" });
  assert.equal((await engine.ask({ do: "view", log })).objection, null);
  const forged = log.replace('"winner":"player"', '"winner":"boss"');
  assert.equal((await engine.ask({ do: "view", log: forged })).objection.kind, "rejected");
});

test("an RPG Maker project is imported from its files, and importing it again changes nothing", async () => {
  const data = join(ROOT, "crates/cli/tests/rpgmaker/data");
  const files = Object.fromEntries(readdirSync(data).map((name) => [`data/${name}`, readFileSync(join(data, name))]));
  const imported = await engine.ask({ do: "import", files });
  const { answer } = await engine.ask({ do: "sim", game: imported.game, files: imported.files, fights: 20 });
  assert.equal(answer.fights, 20);
  assert.deepEqual((await engine.ask({ do: "import", files, into: imported.files })).files, {});
});
