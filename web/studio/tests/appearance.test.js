import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, answerFrame, answered, assertAccessible, openGame, openTab, useStudio } from "./harness.js";
import { button, move, param } from "./steps.js";

const studio = useStudio();

const groundOf = (frame) => frame.evaluate(() => getComputedStyle(document.body).backgroundColor);

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds nothing on the main screens, in the ${colorScheme} theme`, () =>
    studio.visit(
      async (page) => {
        await openGame(page, "party");
        await answered(page);
        await openTab(page, "play");
        await button(page, "Hint").click();
        await page.locator(".move.best").waitFor();
        await assertAccessible(page);
        await page.goBack();
        await openGame(page, "ogre");
        await move(page, "hero_hp", 50);
        await button(page, "Options").click();
        await assertAccessible(page);
        await page.getByRole("link", { name: "Gallery" }).click();
        await page.locator(".recent").waitFor();
        await assertAccessible(page);
      },
      { colorScheme },
    ));
}

test("the theme follows the system until it is switched, in frames too", () =>
  studio.visitAfresh(
    async (page) => {
      await openGame(page, "ogre");
      await answered(page);
      const frame = await answerFrame(page);
      assert.deepEqual([await groundOf(page), await groundOf(frame)], Array(2).fill("rgb(16, 19, 24)"));
      await button(page, "Light theme").click();
      await frame.waitForFunction(() => getComputedStyle(document.body).backgroundColor === "rgb(244, 245, 247)");
      await page.reload();
      await answered(page);
      assert.deepEqual(
        [await groundOf(page), await groundOf(await answerFrame(page))],
        Array(2).fill("rgb(244, 245, 247)"),
      );
    },
    { colorScheme: "dark" },
  ));

test("a Chinese browser gets Chinese, in answers and the story too, until it is switched", () =>
  studio.visitAfresh(
    async (page) => {
      assert.equal(await page.locator("html").getAttribute("lang"), "zh-CN");
      await openGame(page, "party");
      assert.match(await answered(page), /回合/);
      await openTab(page, "play");
      await page.getByRole("log").getByText("伤害").first().waitFor();
      await button(page, "English").click();
      await page.getByRole("log").getByText("damage").first().waitFor();
      assert.match(await answered(page), /rounds/);
      await page.reload();
      assert.match(await answered(page), /rounds/);
    },
    { locale: "zh-CN" },
  ));

test("the keyboard alone opens a game, changes the question and moves between sections", () =>
  studio.visitAfresh(async (page) => {
    const tabTo = async (selector) => {
      for (let presses = 0; !(await page.locator(`${selector}:focus-visible`).count()); presses++) {
        assert.ok(presses < 40, `Tab does not reach ${selector}`);
        await page.keyboard.press("Tab");
      }
      assert.equal(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle), "solid");
    };
    await tabTo('[data-game="ogre"]');
    await page.keyboard.press("Enter");
    await answered(page);
    await tabTo("#tab-ask");
    await page.keyboard.press("ArrowRight");
    await page.locator(".board").waitFor();
    await page.keyboard.press("Home");
    await tabTo("#form-odds");
    await page.keyboard.press("Home");
    await page.keyboard.press("Enter");
    assert.match(await answered(page), /2,000 fights/);
  }));

for (const viewport of [PHONE, { width: 1024, height: 700 }]) {
  test(`every section fits ${viewport.width} pixels`, () =>
    studio.visit(
      async (page) => {
        const assertFits = async () =>
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
        await assertFits();
        await openGame(page, "ogre");
        await answered(page);
        if (viewport === PHONE) await button(page, "Show").click();
        await param(page, "hero_hp").getByRole("slider").click();
        for (const tab of ["play", "rules", "tables", "ask"]) {
          await openTab(page, tab);
          await assertFits();
        }
      },
      { viewport },
    ));
}
