import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { HOSTILE, answerFrame, answered, openFiles, openTab, useStudio } from "./harness.js";
import { GUILD, ask, button, command, move, stored, uploads } from "./steps.js";

const studio = useStudio();

/** Gives the address of the page that Share saves. */
async function share(page, name) {
  renameSync(studio.path(await studio.download(page, () => button(page, "Share").click())), studio.path(name));
  return pathToFileURL(studio.path(name)).href;
}

test("a shared page opens on its answer, its sliders move, and it can be shared again", async () => {
  let address, expected;
  const seen = async (page) => [await answered(page), await command(page)];
  await studio.visit(async (page) => {
    await openFiles(page, uploads({ ...GUILD, "salaries.csv": "name,pay", "oes.csv": "name,pay" }));
    await ask(page, "compare");
    await move(page, "power", 7);
    await openTab(page, "rules");
    [expected, address] = [await seen(page), await share(page, "first.html")];
  });
  assert.ok(!studio.workshop.read("first.html").includes("salaries"), "a file that the game doesn't read is shared");
  assert.ok(
    !studio.workshop.read("first.html").includes('"oes.csv"'),
    "the end of another file's name is taken for one",
  );
  const asColleague = async (page) => {
    assert.deepEqual(await seen(page), expected);
    await move(page, "power", 20);
    [expected, address] = [await seen(page), await share(page, "second.html")];
    await stored(page);
    await page.reload();
    assert.deepEqual(await seen(page), expected);
  };
  await studio.visitAfresh(asColleague, { address });
  await studio.visitAfresh(async (page) => assert.deepEqual(await seen(page), expected), { address });
  const [first, second] = ["first.html", "second.html"].map((name) => studio.workshop.read(name).length);
  assert.ok(Math.abs(second - first) < 100, "a page does not grow as it is passed on");
});

test("names that look like markup stay text, in the studio and in a shared page", async () => {
  const text = JSON.stringify(HOSTILE);
  const game = `format = 2
title = ${text}
extends = "sides-alternate"
params.motto = { default = "plain", options = ["plain", ${text}], about = ${text} }
skills.hit = { label = ${text}, do = "damage(target, d4); apply(target, marked)" }
statuses.marked = { label = ${text} }
questions.${text} = "sim -n 10"
sides = [
  { name = "left", units = [{ name = ${text}, hp = 9, skills = ["hit"] }] },
  { name = "right", units = [{ name = "Post", hp = 9, skills = ["hit"] }] },
]`;
  const assertText = async (page) => {
    await answered(page);
    assert.equal(await page.locator("#field-only").inputValue(), HOSTILE);
    assert.equal(await page.getByRole("combobox", { name: "motto" }).inputValue(), HOSTILE);
    assert.ok((await (await answerFrame(page)).locator("body").innerText()).includes(HOSTILE));
    await openTab(page, "play");
    await page.locator("button.move", { hasText: HOSTILE }).click();
    await page.locator(".status", { hasText: HOSTILE }).first().waitFor();
    for (const frame of page.frames()) assert.equal(await frame.locator("img").count(), 0);
  };
  let address;
  await studio.visit(async (page) => {
    await openFiles(page, uploads({ "<img src=x>.toml": game }));
    await page.getByRole("combobox", { name: "motto" }).selectOption(HOSTILE);
    await ask(page, "report");
    await assertText(page);
    address = await share(page, "hostile.html");
  });
  await studio.visitAfresh(assertText, { address });
});
