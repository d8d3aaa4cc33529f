// The editor of game files, driven by the keyboard and the mouse.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { assertAccessible, openFiles, openTab, until, useStudio } from "./harness.js";

const studio = useStudio();

const GAME = `format = 2
title = "Spar"
extends = "sides-alternate"

[params]
# How hard a jab lands. <img src=x onerror=alert(1)>
power = 4

[stats]
mana = 2

[skills]
jab = "damage(target, power)"

[[sides]]
name = "red"
tactics = { priority = ["jab"] }
units = [{ name = "艾达", hp = 20, skills = ["jab"] }]

[[sides]]
name = "blue"
units = [{ name = "Bo", hp = 15 }]
`;

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const checked = (page, verdict) => until(page, `[data-check="${verdict}"]`);
const lines = (page) => page.locator(".cm-line").allTextContents();
const place = (page) => page.locator(".editor-place").textContent();
const offered = async (page, name) => {
  await page.locator(".cm-completionLabel").getByText(name, { exact: true }).waitFor();
  return page.locator(".cm-completionLabel").allTextContents();
};

/** Opens files, and shows `look` the editor. */
function edit(files, look, options) {
  return studio.visit(async (page) => {
    await openFiles(page, files);
    await openTab(page, "rules");
    await until(page, '[data-check]:not([data-check="stale"])');
    await look(page);
  }, options);
}

/** Puts the cursor so many characters before the end of the line that holds `text`. */
async function moveTo(page, text, back = 0) {
  await page.locator(".cm-line", { hasText: text }).first().click();
  await page.keyboard.press("End");
  for (let step = 0; step < back; step++) await page.keyboard.press("ArrowLeft");
}

/** CodeMirror ignores a key that comes just as its list of completions does. */
async function accept(page) {
  await page.waitForTimeout(150);
  await page.keyboard.press("Enter");
}

/** The bytes that the studio holds for a file. */
async function saved(page, name) {
  const zip = await studio.download(page, () => page.getByRole("button", { name: "Download" }).click());
  return Buffer.from(unzipSync(readFileSync(studio.path(zip)))[name]);
}

async function pointAt(page, word) {
  const { x, y, height } = await word.boundingBox();
  await page.mouse.move(x + 6, y + height / 2, { steps: 2 });
}

test("scripts are highlighted inside their strings, and plain text is not", () =>
  edit([file("spar.toml", GAME)], async (page) => {
    assert.deepEqual(await page.locator(".tok-call").allTextContents(), ["damage"]);
    assert.ok((await page.locator(".tok-string").allTextContents()).join("").includes('"Spar"'));
    await assertAccessible(page);
  }));

test("a mistake is underlined exactly, explained, and gone once it is undone", () =>
  edit([file("spar.toml", GAME)], async (page) => {
    await moveTo(page, "jab = ", 1);
    await page.keyboard.insertText("; say('😀伤害'); heal(self, powr)");
    await checked(page, "mistakes");
    assert.equal((await page.locator(".cm-lintRange-error").allTextContents()).join(""), "powr");
    await page.keyboard.press("F8");
    assert.match(await page.locator(".cm-diagnostic").innerText(), /there is no name powr\s+did you mean power\?/);
    await assertAccessible(page);
    await page.locator(".editor-tools").getByRole("button", { name: "Undo" }).click();
    await checked(page, "sound");
    assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
  }));

test("keys, functions and fields are completed", () =>
  edit([file("spar.toml", GAME)], async (page) => {
    await moveTo(page, "jab = ");
    await page.keyboard.type('\nrest.do = "hea');
    await offered(page, "heal");
    await accept(page);
    await page.keyboard.type("self, self.");
    assert.ok(!(await offered(page, "mana")).includes("power"));
    await page.keyboard.type("man");
    await accept(page);
    await page.keyboard.press("End");
    await page.keyboard.type("\nrest.if_g");
    await offered(page, "if_gone");
    await accept(page);
    await offered(page, "fizzle");
    await accept(page);
    assert.deepEqual((await lines(page)).slice(13, 15), [
      'rest.do = "heal(self, self.mana)"',
      'rest.if_gone = "fizzle"',
    ]);
    await checked(page, "sound");
  }));

test("the pointer and F1 explain a word, and a comment stays text", () =>
  edit([file("spar.toml", GAME)], async (page) => {
    await pointAt(page, page.locator(".tok-call"));
    assert.match(await page.locator(".editor-card").innerText(), /damage\(target: unit.*Deals damage/s);
    await moveTo(page, "jab = ", 4);
    await page.keyboard.press("F1");
    const card = page.locator(".editor-card", { hasText: "power: number" });
    assert.match(await card.innerText(), /= 4\s+How hard a jab lands\. <img src=x/);
  }));

test("search speaks Chinese, and Tab leaves the editor", () =>
  edit(
    [file("spar.toml", GAME)],
    async (page) => {
      await page.getByRole("button", { name: "查找和替换" }).click();
      await page.getByPlaceholder("查找").pressSequentially("power");
      await page.getByPlaceholder("替换为").pressSequentially("might");
      await page.getByRole("button", { name: "全部替换" }).click();
      assert.ok((await lines(page)).includes('jab = "damage(target, might)"'));
      await assertAccessible(page);
      await moveTo(page, "format");
      await page.keyboard.press("Tab");
      assert.equal(await page.locator(".cm-content:focus").count(), 0);
    },
    { language: "zh", colorScheme: "dark" },
  ));

test("an edit keeps the byte-order mark and every line end", () => {
  const original = `\ufeff${GAME.replaceAll("\n", "\r\n").replace("[stats]\r", "[stats]")}`;
  return edit([file("spar.toml", original)], async (page) => {
    await moveTo(page, "mana = 2");
    await page.keyboard.type("0\n# 蓝");
    assert.equal(String(await saved(page, "spar.toml")), original.replace("mana = 2", "mana = 20\r\n# 蓝"));
  });
});

test("a file that is not UTF-8 is read, and changes only once it is converted", () => {
  const [before, after] = GAME.split("艾达");
  // 伤害计算 in GBK.
  const name = Buffer.from("c9cbbaa6bcc6cbe3", "hex");
  const original = Buffer.concat([Buffer.from(before), name, Buffer.from(after)]);
  return edit([file("spar.toml", original)], async (page) => {
    await moveTo(page, "伤害计算");
    await page.keyboard.type("oops\n");
    assert.deepEqual(await saved(page, "spar.toml"), original);
    await page.getByRole("button", { name: "Convert to UTF-8" }).click();
    await moveTo(page, "mana = 2");
    await page.keyboard.type("0");
    const expected = GAME.replace("艾达", "伤害计算").replace("mana = 2", "mana = 20");
    assert.equal(String(await saved(page, "spar.toml")), expected);
  });
});

test("a change from outside keeps the cursor, and the user's own undo", () =>
  edit([file("spar.toml", GAME)], async (page) => {
    await moveTo(page, "mana = 2");
    await page.keyboard.type("5");
    const before = await place(page);
    await page.locator('[data-param="power"] input:not([type="range"])').fill("1234");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Write to file" }).click();
    await page.locator(".cm-line", { hasText: "power = 1234" }).waitFor();
    assert.equal(await place(page), before);
    await page.locator(".editor-tools").getByRole("button", { name: "Undo" }).click();
    assert.equal(String(await saved(page, "spar.toml")), GAME.replace("power = 4", "power = 1234"));
  }));

test("each file that the game extends has a tab, and a mistake leads to its own", () => {
  const files = [
    file("hard.toml", 'format = 2\nextends = "base.toml"\n'),
    file("base.toml", GAME.replace("power)", "powr)")),
  ];
  return edit(files, async (page) => {
    const tabs = page.locator(".editor-files button");
    assert.deepEqual(await tabs.allTextContents(), ["hard.toml", "base.toml1", "sides-alternatebuilt in"]);
    await tabs.last().click();
    const builtIn = await lines(page);
    await moveTo(page, "format");
    await page.keyboard.type("oops");
    assert.deepEqual(await lines(page), builtIn);
    await page.locator(".editor-verdict button").click();
    assert.equal(await place(page), "Line 13, column 23");
    await tabs.first().click();
    await openTab(page, "ask");
    await page
      .locator("#pane-ask")
      .getByRole("button", { name: /base\.toml/ })
      .click();
    await page.locator(".cm-content:focus", { hasText: "powr" }).waitFor();
    await page.keyboard.type("2 * power + 0 * ");
    await page.keyboard.press("Control+Delete");
    await page.keyboard.type("1");
    await checked(page, "sound");
  });
});

test("typing goes on while the engine is silent, and its late replies are dropped", () =>
  edit([file("spar.toml", GAME)], async (page) => {
    // Holds back what the page sends to its workers, until `release` is called.
    await page.evaluate(() => {
      const [post, held] = [Worker.prototype.postMessage, []];
      Worker.prototype.postMessage = function (...message) {
        held.push(() => post.apply(this, message));
      };
      globalThis.release = () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
      };
    });
    await moveTo(page, "jab = ", 2);
    await page.keyboard.type("ful");
    await page.waitForTimeout(600);
    for (let step = 0; step < 3; step++) await page.keyboard.press("Backspace");
    await page.keyboard.press("End");
    await page.keyboard.type(" # fine");
    assert.ok((await lines(page)).includes('jab = "damage(target, power)" # fine'));
    const wasUnderlined = await page.evaluateHandle(() => {
      const seen = { ever: false };
      const watch = new MutationObserver(() => (seen.ever ||= !!document.querySelector(".cm-lintRange, .cm-tooltip")));
      watch.observe(document.body, { childList: true, subtree: true });
      globalThis.release();
      return seen;
    });
    await checked(page, "sound");
    assert.deepEqual(await wasUnderlined.jsonValue(), { ever: false });
  }));
