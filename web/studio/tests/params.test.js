import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { answerFrame, answered, openFiles, openGame, useStudio } from "./harness.js";
import { GUILD, assertCommandAgrees, button, command, move, notice, param, uploads, writeFolder } from "./steps.js";

const studio = useStudio();

test("each kind of param has its control, and Reset puts them back", () =>
  studio.visit(async (page) => {
    writeFolder(studio, ".", GUILD);
    await openFiles(page, uploads(GUILD));
    const first = await answered(page);
    await page.getByRole("slider", { name: "power" }).press("ArrowRight");
    await page.getByRole("switch", { name: "lucky" }).click();
    await page.getByRole("combobox", { name: "style" }).selectOption("meek");
    const place = page.getByRole("combobox", { name: "team, place 2" });
    assert.deepEqual(await place.locator("option").allInnerTexts(), ["Rogue", "Brute", "Archer"]);
    await place.selectOption({ label: "Brute" });
    assert.notEqual(await answered(page), first);
    assert.match(await command(page), /--set power=11 --set lucky=true --set style=meek --set team=knight,brute/);
    await assertCommandAgrees(studio, page);

    await button(page, "Back to 10").click();
    await answered(page);
    assert.doesNotMatch(await command(page), /power/);
    await button(page, "Reset").click();
    assert.equal(await answered(page), first);
  }));

test("a wrong number is explained, and is not asked about", () =>
  studio.visit(async (page) => {
    await openFiles(page, uploads(GUILD));
    const first = await answered(page);
    const problems = { many: "Enter a number.", 2.5: "Enter a whole number.", 31: "The most is 30." };
    for (const [text, problem] of Object.entries(problems)) {
      assert.equal(await move(page, "power", text), first);
      assert.equal(await param(page, "power").getByRole("alert").innerText(), problem);
    }
    await page.getByRole("slider", { name: "power" }).press("End");
    assert.equal(await param(page, "power").getByRole("textbox").inputValue(), "30");
  }));

test("a typed value stretches its slider, and one that breaks the game can be taken back", () =>
  studio.visit(async (page) => {
    await openGame(page, "ogre");
    const first = await answered(page);
    const slider = page.getByRole("slider", { name: "per_side" });
    await param(page, "per_side").getByRole("textbox").fill("900000000");
    await slider.press("ArrowLeft");
    assert.deepEqual([await slider.inputValue(), await slider.getAttribute("max")], ["899999999", "900000000"]);
    await button(page, "Reset the params").click();
    assert.deepEqual([await answered(page), await slider.getAttribute("max")], [first, "10"]);
  }));

test("the answer follows a slider with a page always in view, and keeps its scroll position", () =>
  studio.visit(async (page) => {
    await openGame(page, "ogre");
    await answered(page);
    const before = await answerFrame(page);
    await before.evaluate(() =>
      new Promise((done) => (addEventListener("scroll", done), scrollTo(0, 150))).then(() => {}),
    );
    await page.evaluate(() => {
      const look = () => (globalThis.wasBlank ||= !document.querySelector("iframe.shown"));
      new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    const slider = page.getByRole("slider", { name: "hero_hp" });
    for (let step = 0; step < 12; step++) await slider.press("ArrowRight", { delay: step * 10 });
    const headline = await answered(page);
    assert.equal(await command(page), "turnwright odds ogre.toml --set hero_hp=56");
    const after = await answerFrame(page);
    assert.equal(await after.locator("h1").innerText(), headline);
    assert.equal(await after.evaluate(() => scrollY), 150);
    assert.equal(await page.evaluate(() => globalThis.wasBlank), false);
  }));

test("values are written into the file, which the zip then has", () =>
  studio.visit(async (page) => {
    await openFiles(page, uploads(GUILD));
    await answered(page);
    const moved = await move(page, "power", 14);
    await button(page, "Download").click();
    await notice(page, "The params that you moved are not in it");
    await button(page, "Write to file").click();
    await notice(page, "Wrote 1 value into guild.toml.");
    assert.equal(await answered(page), moved);
    assert.doesNotMatch(await command(page), /--set/);

    const files = unzipSync(
      readFileSync(studio.path(await studio.download(page, () => button(page, "Download").click()))),
    );
    assert.equal(strFromU8(files["guild.toml"]), GUILD["guild.toml"].replace("default = 10", "default = 14"));
    writeFolder(studio, ".", files);
    await assertCommandAgrees(studio, page);
  }));
