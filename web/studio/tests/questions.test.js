import assert from "node:assert/strict";
import { test } from "node:test";
import { answerFrame, answered, openFiles, openGame, useStudio } from "./harness.js";
import { GUILD, ask, assertCommandAgrees, button, command, move, notice, uploads, writeFolder } from "./steps.js";

const studio = useStudio();
const FORMS = ["sim", "run", "sweep", "tune", "compare", "teams", "meta", "odds", "solve", "versus", "report"];

async function openGuild(page) {
  writeFolder(studio, ".", GUILD);
  await openFiles(page, uploads(GUILD));
  await answered(page);
}

test("each form answers with its defaults, and its command gives the same JSON", () =>
  studio.visit(async (page) => {
    await openGuild(page);
    await move(page, "power", 12);
    for (const form of FORMS) {
      await ask(page, form);
      assert.match(await command(page), new RegExp(`^turnwright ${form} guild.toml --set power=12`));
      await assertCommandAgrees(studio, page);
    }
    await page.getByLabel("Question", { exact: true }).selectOption({ label: "All 2 in one report" });
    await answered(page);
    await assertCommandAgrees(studio, page);

    const frame = await answerFrame(page);
    await frame.locator('a[href^="#"]').last().click();
    await frame.waitForFunction(() => scrollY > 0 && location.href === "about:srcdoc");
  }));

test("a form's fields change the command", () =>
  studio.visit(async (page) => {
    await openGuild(page);
    await ask(page, "sweep");
    await page.locator("#field-vary").selectOption({ label: "A table’s cell…" });
    assert.match(await answered(page), /heroes\.knight\.hp/);
    await page.locator("#field-cell").fill("heroes.rogue.hp");
    await page.keyboard.press("Enter");
    await page.locator("#field-to").fill("30");
    await button(page, "Options").click();
    await page.locator("#field-second").selectOption("lucky");
    await page.locator("#field-seed").fill("7");
    await answered(page);
    const expected = "--over heroes.rogue.hp=16..30:2 --over lucky=false,true --ask 'sim -n 500' --seed 7";
    assert.equal(await command(page), `turnwright sweep guild.toml ${expected}`);
    await assertCommandAgrees(studio, page);
  }));

test("a side with no tactics is played for, and a question that doesn't fit says why", () =>
  studio.visit(async (page) => {
    await openGame(page, "shop");
    await answered(page);
    await ask(page, "run");
    assert.match(await command(page), /--think player=100/);
    await ask(page, "odds");
    assert.match(await command(page), /--best/);
    await page.locator("#field-play").selectOption("tactics");
    await page.getByRole("alert").getByText("A side has choices and no tactics.").waitFor();
    await page.locator("#form-teams").click();
    await page.getByText("This game has no line-up to choose").waitFor();
  }));

test("a click on a fight opens its replay, and there is a way back", () =>
  studio.visit(async (page) => {
    await openGuild(page);
    await move(page, "power", 11);
    const [report, asked] = [await answerFrame(page), await command(page)];
    assert.equal(await page.locator("iframe").getAttribute("sandbox"), "allow-scripts");
    await report.locator("[data-run]").last().click();
    await button(page, "Back to the answer").waitFor();
    await answered(page);
    await (await answerFrame(page)).locator("#log li").first().waitFor();
    assert.match(await command(page), /^turnwright run guild.toml --set power=11 .*--fight \d+/);
    await assertCommandAgrees(studio, page);
    studio.workshop.exec(["verify", await studio.download(page, () => button(page, "Log").click())]);

    await button(page, "Back to the answer").click();
    assert.equal(await command(page), asked);
    assert.equal(await answerFrame(page), report);
  }));

test("an answer's command is copied, and its page downloaded", () =>
  studio.visit(async (page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await openGame(page, "ogre");
    const headline = await answered(page);
    await button(page, "Copy").click();
    await notice(page, "Copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "turnwright odds ogre.toml");
    const html = studio.workshop.read(await studio.download(page, () => button(page, "Page").click()));
    assert.ok(html.includes(`<h1>${headline}</h1>`));
  }));

test("long work shows its progress and stops, and the next question is answered", () =>
  studio.visit(async (page) => {
    await openGuild(page);
    await page.locator("#field-fights").fill("200000000");
    await page.getByText(/^\d+,\d{3},\d{3} fights$/).waitFor();
    await button(page, "Stop").click();
    await answered(page);
    assert.match(await (await answerFrame(page)).locator(".warning").innerText(), /partial/);

    await button(page, "Ask again").click();
    await page.getByRole("progressbar").waitFor();
    await page.locator("#field-fights").fill("100");
    assert.match(await answered(page), /of 100 fights/);
  }));

test("a game that runs out of memory or time gets a message, and the page lives on", () =>
  studio.visit(async (page) => {
    // The studio's own budgets would take too long to reach.
    const lowerBudgets = (limits) => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        const request = message.call && JSON.parse(message.call.request);
        if (request?.limits) message.call.request = JSON.stringify({ ...request, limits });
        postMessage.call(this, message);
      };
      globalThis.restoreBudgets = () => void (Worker.prototype.postMessage = postMessage);
    };
    await openGame(page, "ogre");
    await ask(page, "run");
    await move(page, "per_side", 12);
    for (const [limits, remedy] of [
      [{ max_memory: 3e6 }, /ran out of memory.*Make the fight smaller/s],
      [{ max_time: 0.3 }, /ran out of time.*Raise the time limit/s],
    ]) {
      await page.evaluate(lowerBudgets, limits);
      await page.locator("#form-odds").click();
      assert.match(await page.getByRole("alert").innerText(), remedy);
      await page.evaluate(() => globalThis.restoreBudgets());
      await ask(page, "run");
    }
  }));

test("mistakes are listed, and lead to their places", () =>
  studio.visit(async (page) => {
    const files = { ...GUILD, "guild.toml": GUILD["guild.toml"].replace("{ power }", "{ powr }") };
    await openFiles(page, uploads(files));
    const alert = page.getByRole("alert");
    await alert.getByText("The game has a mistake").waitFor();
    assert.match(await alert.innerText(), /powr/);
    await alert.getByRole("button", { name: /^guild\.toml:14:\d+/ }).click();
    await page.locator("#pane-rules .cm-activeLine", { hasText: "powr" }).waitFor();

    await page.getByRole("link", { name: "Gallery" }).click();
    await openFiles(page, uploads({ ...GUILD, "heroes.csv": GUILD["heroes.csv"].replace("30", "lots") }));
    await alert.getByRole("button", { name: "heroes.csv, row 3, column C" }).click();
    await page.locator("#pane-tables").getByText("lots").first().waitFor();
  }));
