import assert from "node:assert/strict";
import { test } from "node:test";
import { answerFrame, answered, openGame, openTab, until, useStudio } from "./harness.js";
import { button, param, stored } from "./steps.js";

const studio = useStudio();

const settled = (page) => until(page, '.play[aria-busy="false"]');
const board = async (page) => (await settled(page), page.locator(".board").innerText());

async function play(page, game) {
  await openGame(page, game);
  await answered(page);
  await openTab(page, "play");
  await until(page, "button.move");
}

/** Plays the move that `choose` gives, and its target if it needs one, until the fight ends. */
async function finish(page, choose) {
  while ((await settled(page), !(await page.locator(".ending").count()))) {
    await choose();
  }
  return page.locator(".ending").innerText();
}

test("a move is made by its skill and its target, and can be undone or begun again", () =>
  studio.visit(async (page) => {
    await play(page, "party");
    const start = await board(page);
    assert.match(await page.locator(".unit.acting").innerText(), /witch\s+−2\s+HP\s+18 \/ 20.*poison · 2 left/s);
    assert.match(await page.locator(".unavailable").innerText(), /Costs too much:\s+mend/);
    await page.locator("button.move", { hasText: "strike" }).click();
    await page.locator(".unit.target", { hasText: "imp" }).click();
    const next = await board(page);
    assert.match(await page.getByRole("log").innerText(), /witch uses strike on imp/);

    await stored(page);
    await page.reload();
    await openTab(page, "play");
    await until(page, "button.move");
    assert.equal(await board(page), next);
    await button(page, "Undo").click();
    assert.equal(await board(page), start);

    await page.locator("button.move", { hasText: "strike" }).press("Enter");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.equal(await board(page), next);
    // The restart comes while the move is still being made.
    const buttons = [
      await page.locator("button.move", { hasText: "guard" }).elementHandle(),
      await button(page, "Restart").elementHandle(),
    ];
    await page.evaluate(async ([move, restart]) => {
      move.click();
      await new Promise((later) => setTimeout(later));
      restart.click();
    }, buttons);
    assert.equal(await board(page), start);
  }));

test("hints win the fight, whose log verifies and can be watched", () =>
  studio.visit(async (page) => {
    await play(page, "shop");
    const ending = await finish(page, async () => {
      await button(page, "Hint").click();
      await page.locator(".move.best").click();
    });
    assert.match(ending, /Victory/);
    const log = await studio.download(page, () => button(page, "Log").click());
    assert.equal(JSON.parse(studio.workshop.exec(["verify", log, "--json"]).stdout).valid, true);
    await button(page, "Replay").click();
    await (await answerFrame(page)).getByText("Victory for player").first().waitFor();
    await button(page, "Back").click();
    await page.locator(".ending").waitFor();
  }));

test("the other side can be taken against a thinker, and a change to the game waits for a restart", () =>
  studio.visit(async (page) => {
    await play(page, "knights");
    await page.getByLabel("You play").selectOption({ label: "blue" });
    await page.getByLabel("Against").selectOption("10");
    await settled(page);
    await button(page, "Hint").click();
    await page.locator(".move.best").click();
    const before = await board(page);
    await param(page, "blue_hp").getByRole("textbox").fill("25");
    await page.getByText("The game has changed since this fight began").waitFor();
    assert.equal(await board(page), before);
    await button(page, "Restart with the changes").click();
    assert.match(await board(page), /\/ 25/);
    const [header] = studio.workshop.readLog(await studio.download(page, () => button(page, "Log").click()));
    assert.deepEqual(
      header.think.map(({ side, playouts }) => [side, playouts]),
      [["red", 10]],
    );
  }));
