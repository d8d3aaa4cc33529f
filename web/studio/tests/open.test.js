import assert from "node:assert/strict";
import { cpSync, truncateSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { answerFrame, answered, inRepository, openFiles, openGame, useStudio } from "./harness.js";
import { settled, xlsx } from "./spreadsheets.js";
import { GUILD, ask, button, command, drop, notice, uploads, writeFolder } from "./steps.js";

const studio = useStudio();
const goHome = (page) => page.getByRole("link", { name: "Gallery" }).click();

test("a folder opens when it is dropped or picked, and so does a downloaded zip", () =>
  studio.visit(async (page) => {
    const nested = Object.fromEntries(Object.entries(GUILD).map(([name, text]) => [`battles/${name}`, text]));
    const folder = writeFolder(studio, "nested", { ...nested, "art.png": "", ".git/config.toml": "" });
    await drop(page, [folder]);
    const first = await answered(page);
    const zip = await studio.download(page, () => button(page, "Download").click());
    await goHome(page);
    await page.locator("#pick-folder").setInputFiles(folder);
    assert.equal(await answered(page), first);
    await goHome(page);
    await openFiles(page, studio.path(zip));
    assert.equal(await answered(page), first);
  }));

test("a game file opens with its workbook, which may also come later", () =>
  studio.visit(async (page) => {
    await openFiles(page, inRepository("games/collector/collector.toml"));
    await page.getByRole("alert").getByText("数值表.xlsx").first().waitFor();
    await drop(page, [inRepository("games/collector/数值表.xlsx")]);
    await notice(page, "The game now has your 数值表.xlsx");
    await page.locator("#form-run").click();
    assert.match(await answered(page), /rounds/);
  }));

test("a workbook alone makes a game, whose teams can be searched and which follows the workbook on disk", () =>
  studio.visit(async (page) => {
    const sheet = (...rows) => [["Name", "HP", "ATK"], ...rows];
    const save = (hp) => {
      const sheets = { Heroes: sheet(["Ada", 140, 24], ["Bo", 90, 31]), Monsters: sheet(["Ogre", hp, 28]) };
      return `${writeFolder(studio, "book", { "Crypt.xlsx": xlsx(sheets) })}/Crypt.xlsx`;
    };
    await drop(page, [save(50)]);
    await settled(page);
    await page.locator(".workbook-steps button").last().click();
    await settled(page);
    await page.locator(".workbook-buttons .primary").click();
    assert.match(await answered(page), /won by heroes/);
    save(5000);
    await notice(page, "Crypt.xlsx changed on disk");
    assert.match(await answered(page), /won by monsters/);
    await ask(page, "teams");
    assert.match(await command(page), /--pick party/);
  }));

test("of several games, the user is asked which, and one that another extends is not offered", () =>
  studio.visit(async (page) => {
    const variant = (power) => `format = 2\nextends = "guild.toml"\nparams.power = ${power}\n`;
    await openFiles(page, uploads({ ...GUILD, "easy.toml": variant(20), "hard.toml": variant(2) }));
    const choices = page.locator(".game-choices button");
    await choices.first().waitFor();
    assert.deepEqual(await choices.allInnerTexts(), ["easy.toml", "hard.toml"]);
    await choices.last().click();
    await answered(page);
    assert.match(await command(page), /hard\.toml/);
  }));

test("an RPG Maker project is imported from its data alone, and says what was left out", () => {
  const recordReading = () => {
    const { getFile } = FileSystemFileHandle.prototype;
    globalThis.filesRead = [];
    FileSystemFileHandle.prototype.getFile = function () {
      globalThis.filesRead.push(this.name);
      return getFile.call(this);
    };
  };
  const plugins = 'var $plugins = [{"name":"Sparkle","status":true,"description":"","parameters":{}}];';
  const folder = writeFolder(studio, "Quest", { "js/plugins.js": plugins, "img/hero.png": "", "data/Map001.json": "" });
  cpSync(inRepository("crates/cli/tests/rpgmaker/data"), `${folder}/data`, { recursive: true });
  return studio.visit(async (page) => {
    await page.evaluate(recordReading);
    await drop(page, [folder]);
    const report = await page.getByRole("dialog").innerText();
    assert.match(report, /2 things were left out/);
    assert.match(report, /Sparkle/);
    assert.match(report, /Skills\.json, row 65/);
    await button(page, "Continue").click();
    assert.match(await answered(page), /party/);
    const read = await page.evaluate(() => globalThis.filesRead);
    assert.deepEqual(
      read.filter((name) => !/^[A-Za-z]+\.json$/.test(name)),
      ["plugins.js"],
    );
  });
});

test("a log is checked and watched, and a forged one is marked", () =>
  studio.visit(async (page) => {
    studio.workshop.exec(["run", "ogre", "--seed", "7", "--log", "fight.jsonl"]);
    await openFiles(page, studio.path("fight.jsonl"));
    await page.getByText("This log follows from its rules").waitFor();
    await (await answerFrame(page)).locator("#log li").first().waitFor();
    await button(page, "Back").click();
    await openFiles(
      page,
      uploads({ "forged.txt": studio.workshop.read("fight.jsonl").replace('"seed":7', '"seed":8') }),
    );
    await page.getByText("This log does not verify").waitFor();
    await button(page, "Back").click();
    await openFiles(page, uploads({ "empty.jsonl": "" }));
    await page.getByRole("alert").waitFor();
  }));

test("anything else, or too much, gets a message and leaves the open game alone", () =>
  studio.visit(async (page) => {
    await openGame(page, "ogre");
    const headline = await answered(page);
    const escaping = zipSync({ "../out.toml": strToU8(GUILD["guild.toml"]) });
    writeFolder(studio, ".", { "art.png": "", "broken.zip": "PK", "escaping.zip": escaping, "huge.xlsx": "" });
    truncateSync(studio.path("huge.xlsx"), 65e6);
    const messages = {
      "art.png": "There is nothing to open in “art.png”",
      "broken.zip": "That could not be opened",
      "escaping.zip": "There is nothing to open in “escaping”",
      "huge.xlsx": "huge.xlsx is too large",
    };
    for (const [name, message] of Object.entries(messages)) {
      await drop(page, [studio.path(name)]);
      await notice(page, message);
    }
    assert.equal(await answered(page), headline);
  }));
