// Cargo's runner for a Rust test binary that was built as WebAssembly. See scripts/test-wasm.
// A failed test throws its message, with the test's name in the stack.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const binary = process.argv[2];
const folder = `${binary}.bound`;
execFileSync(process.env.TURNWRIGHT_BINDGEN, [binary, folder], { env: { ...process.env, TURNWRIGHT_KEEP_NAMES: "1" } });
writeFileSync(`${folder}/package.json`, '{ "type": "module" }');
const { initSync } = await import(pathToFileURL(`${folder}/engine.js`));
const tests = initSync({ module: readFileSync(`${folder}/engine_bg.wasm`) });

const functions = { compiled: 0, held: 0 };
const { set } = WebAssembly.Table.prototype;
WebAssembly.Table.prototype.set = function (index, value) {
  functions.compiled += value ? 1 : 0;
  functions.held += value ? 1 : -1;
  set.call(this, index, value);
};

Error.stackTraceLimit = 60;
assert.equal(tests.main(0, 0), 0);
assert.ok(functions.compiled > 100, `only ${functions.compiled} functions were compiled`);
assert.ok(functions.held < functions.compiled / 2, `${functions.held} of ${functions.compiled} functions were kept`);
console.log(`passed, with ${functions.compiled} functions compiled and ${functions.held} still cached`);
