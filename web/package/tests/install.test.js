// The tarball, installed outside the checkout as a user would.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Workshop } from "../../../crates/pages/tests/harness.js";
import { ROOT } from "./support.js";

const home = mkdtempSync(join(tmpdir(), "turnwright-npm-"));
after(() => rmSync(home, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: home, encoding: "utf8" });

const { version } = JSON.parse(readFileSync(join(ROOT, "web/package/package.json")));
writeFileSync(join(home, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", join(ROOT, `target/npm/turnwright-${version}.tgz`));

const manual = readFileSync(join(ROOT, "docs/javascript.md"), "utf8");
const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]);

test("its version is the engine's", () => {
  assert.ok(readFileSync(join(ROOT, "Cargo.toml"), "utf8").includes(`\nversion = "${version}"`));
});

test("the manual's examples print what their comments say", () => {
  writeFileSync(join(home, "examples.js"), examples.join("\n"));
  const said = [...examples.join("").matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((match) => match[1]);
  assert.ok(said.length > 3);
  assert.deepEqual(run("node", "examples.js").trimEnd().split("\n"), said);
});

test("its types accept those examples, and refuse a wrong option", () => {
  const wrong = '// @ts-expect-error\nawait engine.ask({ do: "sim", game: "ogre", fihgts: 5 });';
  writeFileSync(join(home, "examples.ts"), [...examples, wrong].join("\n"));
  const compiler = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  const checked = spawnSync("node", [compiler, ...flags, "examples.ts"], { cwd: home, encoding: "utf8" });
  assert.equal(checked.status, 0, checked.stdout);
});

test("it answers in a web page", async () => {
  const workshop = await Workshop.open();
  try {
    // The browser's own routing serves the files, so nothing listens on a port.
    const context = await workshop.browser.newContext();
    writeFileSync(join(home, "index.html"), "<!doctype html>");
    await context.route("**", (route) => {
      const path = fileURLToPath(new URL(`.${new URL(route.request().url()).pathname}`, pathToFileURL(`${home}/`)));
      return route.fulfill({ path, ...(path.endsWith(".wasm") && { contentType: "application/wasm" }) });
    });
    const page = await context.newPage();
    await page.goto("http://localhost/index.html");
    const rounds = await page.evaluate(async () => {
      const { Engine } = await import("/node_modules/turnwright/browser/index.js");
      return (await (await Engine.start()).ask({ do: "solve", game: "boss" })).answer.rounds;
    });
    assert.equal(rounds, 17);
  } finally {
    await workshop.close();
  }
});
