// The tarball, installed outside the checkout as a user would.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Workshop } from "../../../crates/pages/tests/harness.js";
import { FILES, REQUESTS, TYPES, VALUES } from "./released.js";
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

test("its types accept those examples, refuse a wrong option, and have all that was released", () => {
  const wrong = '// @ts-expect-error\nawait engine.ask({ do: "sim", game: "ogre", fihgts: 5 });';
  writeFileSync(join(home, "examples.ts"), [...examples, wrong].join("\n"));
  const released = `import type { ${[...VALUES, ...TYPES]} } from "turnwright";
    const verbs: Verb[] = ${JSON.stringify(REQUESTS)};`;
  writeFileSync(join(home, "released.ts"), released);
  const compiler = fileURLToPath(import.meta.resolve("typescript/bin/tsc"));
  const flags = ["--strict", "--noEmit", "--skipDefaultLibCheck", "--module", "nodenext", "--target", "es2022"];
  const checked = spawnSync("node", [compiler, ...flags, "examples.ts", "released.ts"], {
    cwd: home,
    encoding: "utf8",
  });
  assert.equal(checked.status, 0, checked.stdout);
});

test("every file, value and request that was released is still there", async (context) => {
  const { resolve } = createRequire(join(home, "index.js"));
  for (const file of FILES) resolve(`turnwright/${file}`);
  const installed = await import(pathToFileURL(resolve("turnwright")));
  for (const name of VALUES) assert.ok(installed[name], name);
  const engine = await installed.Engine.start();
  context.after(() => engine.close());
  const session = engine.session();
  const isKnown = (verb) =>
    session.send({ do: verb }).then(Boolean, ({ message }) => !/there is no request/.test(message));
  assert.equal(await isKnown("nonsense"), false);
  for (const verb of REQUESTS) assert.ok(await isKnown(verb), verb);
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
