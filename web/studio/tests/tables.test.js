import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, assertAccessible, openFiles, openGame, openTab, useStudio } from "./harness.js";
import { cell, downloadProject, settled, typeIn, xlsx } from "./spreadsheets.js";
import { uploads } from "./steps.js";

const studio = useStudio();

const gameOf = (path) => `
format = 2
extends = "sides-alternate"
params.units = { default = "${path}", key = "name", columns = { name = "name", hp = { above = 0 } } }
skills.hit = "damage(target, 3)"
sides = [
  { name = "us", catalogue = "units", units = [{ key = "Imp", skills = ["hit"] }] },
  { name = "them", units = [{ hp = 9, skills = ["hit"] }] },
]
`;
const CSV = "\ufeffMy units;;\r\nname;hp;note\r\nImp;7;small\r\nOgre;20;\r\n";

function visitTable(path, content, look, options) {
  return studio.visit(async (page) => {
    await openFiles(page, uploads({ "game.toml": gameOf(path), [path.split("#")[0]]: content }));
    await openTab(page, "tables");
    await settled(page);
    await look(page);
  }, options);
}

const current = (page) => page.locator(".sheet-address").textContent();
const status = (page) => page.locator(".sheet-status").textContent();
const savedCsv = async (page) => (await downloadProject(studio, page))["units.csv"].toString();

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("a wrong cell is marked where it stands, and mending it changes nothing else", () =>
  visitTable("units.csv", CSV.replace("20", "lots"), async (page) => {
    const roles = ["A1", "A2", "B3", "C3"].map((address) => cell(page, address).getAttribute("data-role"));
    assert.deepEqual(await Promise.all(roles), ["left-out", "header", "body", "left-out"]);
    assert.equal(await page.locator("[data-cell][aria-invalid]").getAttribute("data-cell"), "B4");
    assert.match(await page.locator(".grid-note").textContent(), /takes a number \(> 0\).*`lots` is not a number/);
    await assertAccessible(page);

    await typeIn(page, "B4", "20");
    assert.equal(await page.locator("[data-cell][aria-invalid]").count(), 0);
    assert.equal(await savedCsv(page), CSV);
  }));

test("a mistake in an answer leads to its cell", () =>
  studio.visit(async (page) => {
    const book = xlsx({
      Notes: [["none"]],
      Units: [
        ["name", "hp"],
        ["Imp", 0],
        ["Elf", "x"],
      ],
    });
    await openFiles(page, uploads({ "game.toml": gameOf("book.xlsx#Units"), "book.xlsx": book }));
    await page
      .locator("#pane-ask")
      .getByRole("button", { name: /row 3, column B/ })
      .click();
    await page.locator('.grid-field[aria-label^="Units, B3"]:focus').waitFor();
  }));

test("the keys are a spreadsheet's", () =>
  visitTable("units.csv", CSV, async (page) => {
    await cell(page, "A3").click();
    await press(page, "ArrowRight", "9", "9", "Escape", "F2", "5", "Enter");
    assert.equal(await current(page), "B4");
    await press(page, "ArrowRight", "ArrowUp", "Delete");

    await page.getByRole("button", { name: "Add a row" }).click();
    await press(page, "=", "x", "Tab", "4", "Enter");
    assert.equal(await current(page), "A6");
    await press(page, "Shift+Tab");
    assert.equal(await page.locator(".grid-field:focus").count(), 0);
    await settled(page);
    assert.equal(await savedCsv(page), `${CSV.replace("7;small", "75;")}'=x;4;\r\n`);

    await cell(page, "A1").click();
    await press(page, ...Array(4).fill("Control+z"), "Control+y");
    await page.locator('[data-cell="B3"]:text-is("75")').waitFor();
    assert.equal(await savedCsv(page), CSV.replace("7", "75"));
  }));

test("an input method's keys are its own", () =>
  visitTable("units.csv", CSV, async (page) => {
    const input = await page.context().newCDPSession(page);
    await cell(page, "A4").click();
    await input.send("Input.imeSetComposition", { text: "ju mo", selectionStart: 5, selectionEnd: 5 });
    for (const key of ["ArrowDown", "Enter"]) {
      await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode: 229 });
    }
    assert.equal(await current(page), "A4");
    await input.send("Input.insertText", { text: "巨魔" });
    await press(page, "Enter");
    await settled(page);
    assert.equal(await savedCsv(page), CSV.replace("Ogre", "巨魔"));
  }));

test("cells are pasted from Excel and copied for it, and stay text", () =>
  visitTable("units.csv", CSV, async (page) => {
    const clipboard = (type, text) =>
      page.locator(".grid-field").evaluate(
        (field, [type, text]) => {
          const clipboardData = new DataTransfer();
          if (text) clipboardData.setData("text/plain", text);
          field.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true }));
          return clipboardData.getData("text/plain");
        },
        [type, text],
      );
    await cell(page, "A4").click();
    await clipboard("paste", `${HOSTILE}\t5\t\r\nBat\t2\t"two\n""lines"""\r\n`);
    await settled(page);
    assert.equal(await cell(page, "A4").textContent(), HOSTILE);
    await press(page, "Shift+ArrowDown", "Shift+End");
    assert.equal(await clipboard("copy"), `${HOSTILE}\t5\t\nBat\t2\t"two\n""lines"""`);
  }));

test("thousands of rows are drawn a few at a time, under their headings", () => {
  const rows = Array.from({ length: 5000 }, (_, at) => `Unit ${at},${at + 1}\n`).join("");
  return visitTable("units.csv", `Name,HP\nImp,7\n${rows}`, async (page) => {
    await cell(page, "A2").click();
    await press(page, "Control+End");
    assert.equal(await cell(page, "B5002").textContent(), "5000");
    assert.ok((await page.locator(".grid-row").count()) < 60);
    const [letters, grid] = [page.locator(".grid-letters"), page.locator(".grid")];
    assert.match(await letters.textContent(), /^A NameB HP/);
    assert.equal((await letters.boundingBox()).y, (await grid.boundingBox()).y);
  });
});

test("no formula is lost, and none is left stale", () => {
  const book = xlsx({
    Units: [
      ["name", "hp", "power"],
      ["Imp", 7, ["B2*2", 14]],
      ["Elf", ["Base!A1+1", 9]],
    ],
    Base: [[8]],
  });
  return visitTable("book.xlsx#Units", book, async (page) => {
    await typeIn(page, "B3", "1");
    assert.match(await status(page), /Units!B3 holds a formula/);
    await typeIn(page, "B2", "8");
    assert.match(await status(page), /Units!C2 may depend on this change/);
    assert.equal(await cell(page, "C2").textContent(), "no result");

    await page.getByRole("tab", { name: "Base" }).click();
    await typeIn(page, "A1", "2");
    assert.match(await status(page), /the game reads the formula in Units!B3/);
    assert.equal(await cell(page, "A1").textContent(), "8");

    await downloadProject(studio, page);
    const [{ rows }] = JSON.parse(studio.workshop.exec(["tables", "game.toml", "--json"]).stdout).tables;
    assert.deepEqual(
      rows.map(({ hp }) => hp),
      [8, 9],
    );
    await page.getByRole("button", { name: "Undo" }).click();
    await page.locator('[data-cell="C2"]:text-is("14")').waitFor();
    assert.deepEqual((await downloadProject(studio, page))["book.xlsx"], book);
  });
});

test("a table that is written in the game file is read-only", () =>
  studio.visit(
    async (page) => {
      await openGame(page, "party");
      await openTab(page, "tables");
      await page.getByRole("tab", { name: "foes" }).click();
      await typeIn(page, "A2", "x");
      assert.equal(await cell(page, "A2").textContent(), "troll");
      assert.match(await status(page), /只能在那里修改/);
      await assertAccessible(page);
    },
    { language: "zh", colorScheme: "dark" },
  ));
