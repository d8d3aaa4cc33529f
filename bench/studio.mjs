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
/** The milliseconds that a user takes to read the gallery. */
const READING = 2000;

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

/** Runs in the page, so that the driver's own delays aren't counted. */
function clickAndTime({ game, pause }) {
  if (window !== top) return;
  globalThis.timed = new Promise((resolve) => {
    let clickedAt;
    new MutationObserver(() => {
      const card = document.querySelector(`[data-game="${game}"]`);
      if (card && clickedAt === undefined) {
        clickedAt = 0;
        setTimeout(() => ((clickedAt = pause && performance.now()), card.click()), pause);
      }
      if (document.querySelector("iframe.shown")) resolve((performance.now() - clickedAt) / 1000);
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });
}

/** With no `pause` before the click, it counts from the start of navigation. With one, it counts from the click. */
async function firstAnswer(game, pause) {
  let seconds;
  const prepare = `(${clickAndTime})(${JSON.stringify({ game, pause })})`;
  await studio.visitAfresh(async (page) => (seconds = await page.evaluate(() => globalThis.timed)), { prepare });
  return seconds;
}

/** Both sides load the game, compile it, fight on every core and make the report's page. */
async function simRatio() {
  let ratio;
  await studio.visitAfresh(async (page) => {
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
  console.log(`${what.padEnd(48)} ${figure.toFixed(2)}  target ${target}`);
  if (figure > target) process.exitCode = 1;
}

await studio.open();
try {
  report("the page, in MB", statSync(PAGE).size / 1e6, 10);
  for (const game of ["duel", "boss", "jrpg", "collector"]) {
    report(`${game}: seconds from opening to an answer`, await medianOf(() => firstAnswer(game, 0)), 2);
    report(`${game}: seconds from a later click`, await medianOf(() => firstAnswer(game, READING)), 2);
  }
  report("sim collector, over the command's time", await medianOf(simRatio), 3);
} finally {
  await studio.close();
}
