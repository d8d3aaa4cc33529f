// What the engine asks of the JavaScript around it. The module runs on this thread, so that the test can watch.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Session, initSync } from "../../../target/web/engine/engine.js";

initSync({ module: readFileSync(new URL("../../../target/web/engine/engine_bg.wasm", import.meta.url)) });

const send = (backEnd, request) => JSON.parse(new Session(backEnd).send(JSON.stringify(request), 1));

/** Games that differ in more than constants, so that none runs on another's code. */
const game = (round) => `format = 2
round = "${round}"
sides = [{ name = "heroes", units = [{ hp = 5 }] }, { name = "foes", units = [{ hp = 90 }] }]`;
const sim = (blows, fights) => ({ do: "sim", text: game("damage(front(foes), d6); ".repeat(blows)), fights, seed: 1 });

test("`auto` compiles for a long question, and not for a short one", (t) => {
  const { mock } = t.mock.method(WebAssembly, "Module");
  assert.equal(send("auto", sim(1, 2)).answer.fights, 2);
  assert.equal(mock.callCount(), 0);
  const { answer } = send("auto", sim(1, 5000));
  assert.equal(mock.callCount(), 1);
  assert.deepEqual(answer, send("interpreter", sim(1, 5000)).answer);
});

test("where the host refuses to compile, `auto` goes on in the interpreter and `compiled` says why", (t) => {
  const { mock } = t.mock.method(WebAssembly, "Module", function () {
    throw new WebAssembly.CompileError("the page's policy forbids it");
  });
  assert.deepEqual(send("auto", sim(2, 5000)), send("interpreter", sim(2, 5000)));
  assert.equal(mock.callCount(), 1);
  assert.match(send("compiled", sim(2, 1)).error.message, /the page's policy forbids it/);
});

test("a range of 2^32 numbers is not taken for an empty one", () => {
  const text = game("for blow in 1..4294967296 { damage(front(foes), 1); if not any(living(foes)) { break } }");
  assert.equal(send("auto", { do: "run", text }).answer.winner, "heroes");
});
