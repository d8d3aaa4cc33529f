// Playwright needs a Firefox of its own, so Debian's is driven by Puppeteer, over WebDriver BiDi.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { ADDRESS } from "./harness.js";

test("in Firefox a game is answered, moved, kept and played", async (context) => {
  const executablePath = execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim();
  const browser = await launch({ browser: "firefox", executablePath, defaultViewport: { width: 1280, height: 800 } });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
  page.on("request", (request) => /^(file|blob|data|about):/.test(request.url()) || faults.push(request.url()));
  const answered = async (command) => {
    await page.waitForFunction((command) => document.querySelector("#command")?.value === command, {}, command);
    await page.waitForSelector('.frame[aria-busy="false"] iframe.shown');
    return page.$eval("#headline", ({ textContent }) => textContent);
  };

  await page.goto(ADDRESS);
  await page.locator('[data-game="ogre"]').click();
  assert.match(await answered("turnwright odds ogre.toml"), /27\.61%/);
  await page.focus('[data-param="hero_hp"] [type="range"]');
  await page.keyboard.press("ArrowRight");
  await page.click("#form-sim");
  const command = "turnwright sim ogre.toml --set hero_hp=45 -n 2000 --seed 1";
  const headline = await answered(command);
  await page.waitForSelector('[data-stored="stored"]');
  await page.reload();
  assert.equal(await answered(command), headline);

  await page.click("#tab-play");
  await page.locator("button.move").click();
  await page.waitForSelector(".story p.new");
  await page.click("#tab-rules");
  await page.waitForSelector(".cm-line");
  assert.deepEqual(faults, []);
});
