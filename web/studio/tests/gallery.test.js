import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PAGE } from "../build/paths.mjs";
import { answerFrame, answered, openGame, useStudio } from "./harness.js";
import { button } from "./steps.js";

const studio = useStudio();

test("every built-in game is in the gallery, and one click answers it", () =>
  studio.visit(async (page) => {
    const names = await page.locator("[data-game]").evaluateAll((cards) => cards.map((card) => card.dataset.game));
    const listed = JSON.parse(studio.workshop.exec(["list", "--json"]).stdout).games.map(({ name }) => name);
    assert.deepEqual(names.toSorted(), listed.toSorted());
    for (const name of names) {
      await openGame(page, name);
      assert.match(await answered(page), /\w.*\.$/, name);
      await (await answerFrame(page)).locator("h1").waitFor();
      await page.goBack();
    }
    await page.locator("[data-game]").first().waitFor();
    assert.equal(await page.locator(".recent").count(), 0, "a game that was only looked at is not kept");
  }));

test("the page is under 10 MB, and has the licences of what it bundles", () =>
  studio.visit(async (page) => {
    assert.ok(readFileSync(PAGE).length < 10e6);
    await button(page, "Licences").click();
    const text = await page.getByRole("dialog").innerText();
    for (const name of ["Turnwright", "preact", "@fluent/bundle", "fflate", "idb-keyval"]) {
      assert.match(text, new RegExp(`^${name} .*\\(.+\\)$`, "m"));
    }
    await button(page, "Close").click();
  }));

test("the page's policy names nothing that could be requested", () =>
  studio.visit(async (page) => {
    const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
    assert.match(policy, /^default-src 'none';/);
    const sources = policy.split(";").flatMap((rule) => rule.trim().split(" ").slice(1));
    assert.deepEqual(new Set(sources), new Set(["'none'", "'unsafe-inline'", "'wasm-unsafe-eval'", "blob:", "data:"]));
  }));
