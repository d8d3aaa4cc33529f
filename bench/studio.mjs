#!/usr/bin/env node
// Times the built studio in Chromium: its first answer, and `sim collector` beside the command, in alternating runs.
// Usage: TURNWRIGHT=target/release/turnwright bench/studio.mjs [RUNS]. It exits with 1 if a target is missed.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { PAGE } from "../web/studio/build/paths.mjs";
import { Studio, answered, openGame } from "../web/studio/tests/harness.js";
import { button } from "../web/studio/tests/steps.js";

const RUNS = Number(process.argv[2] ?? 3);
const FIGHTS = 200_000;

const studio = new Studio();

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function medianOf(measure) {
  const figures = [];
  for (let run = 0; run < RUNS; run++) figures.push(await measure());
  return figures.sort((a, b) => a - b)[Math.floor(RUNS / 2)];
}

/** From the start of navigation, with the click made as soon as the gallery is there. */
async function firstAnswer(game) {
  let seconds;
  await studio.visit(async (page) => {
    await openGame(page, game);
    await answered(page);
    seconds = (await page.evaluate(() => performance.now())) / 1000;
  });
  return seconds;
}

/** Both sides load the game, compile it, fight on every core and make the report's page. */
async function simRatio() {
  let ratio;
  await studio.visit(async (page) => {
    await openGame(page, "collector");
    await answered(page);
    const ours = await secondsOf(async () => {
      await page.locator("#field-fights").fill(String(FIGHTS));
      await page.locator('[data-answer="ready"]').waitFor({ timeout: 0 });
    });
    const shown = studio.workshop.read(await studio.download(page, () => button(page, "JSON").click()));
    const threads = await page.evaluate(() => String(navigator.hardwareConcurrency));
    const words = ["sim", "collector", "-n", String(FIGHTS), "--seed", "1", "--threads", threads];
    const theirs = await secondsOf(() => assert.deepEqual(JSON.parse(shown), studio.workshop.make(...words)));
    console.log(`  the studio ${ours.toFixed(2)} s, the command ${theirs.toFixed(2)} s, on ${threads} threads`);
    ratio = ours / theirs;
  });
  return ratio;
}

function report(what, figure, target) {
  console.log(`${what.padEnd(44)} ${figure.toFixed(2)}  target ${target}`);
  if (figure > target) process.exitCode = 1;
}

await studio.open();
try {
  report("the page, in MB", statSync(PAGE).size / 1e6, 10);
  for (const game of ["boss", "ogre", "jrpg", "collector"]) {
    report(`the first answer of ${game}, in seconds`, await medianOf(() => firstAnswer(game)), 2);
  }
  report("sim collector, over the command's time", await medianOf(simRatio), 3);
} finally {
  await studio.close();
}
