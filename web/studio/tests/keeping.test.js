import assert from "node:assert/strict";
import { readFileSync, renameSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { PAGE } from "../build/paths.mjs";
import { answered, openFiles, openGame, useStudio } from "./harness.js";
import { GUILD, ask, button, command, drop, move, notice, stored, uploads, writeFolder } from "./steps.js";

const studio = useStudio();

// It needs empty storage, so it is the first visit.
test("work survives a reload, is listed as recent, and can be removed and brought back", () =>
  studio.visit(async (page) => {
    await openFiles(page, uploads(GUILD));
    await ask(page, "compare");
    const [headline, line] = [await move(page, "power", 7), await command(page)];
    await stored(page);
    await page.reload();
    assert.deepEqual([await answered(page), await command(page)], [headline, line]);

    await page.getByRole("link", { name: "Gallery" }).click();
    await button(page, "Remove guild").click();
    await page.locator(".recent").waitFor({ state: "detached" });
    await button(page, "Undo").click();
    await page.locator(".recent").getByRole("link", { name: "guild" }).click();
    assert.equal(await answered(page), headline);
  }));

test("two tabs that change one work keep both versions", () =>
  studio.visitAfresh(async (page) => {
    await openGame(page, "ogre");
    await move(page, "hero_hp", 50);
    await stored(page);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await move(other, "ogre_hp", 30);
    await stored(other);
    await move(page, "hero_hp", 60);
    await notice(page, "also changed in another tab");
    for (const [tab, settings] of [
      [page, "--set hero_hp=60"],
      [other, "--set hero_hp=50 --set ogre_hp=30"],
    ]) {
      await tab.reload();
      await answered(tab);
      assert.equal(await command(tab), `turnwright odds ogre.toml ${settings}`);
    }
  }));

test("the user is told when the browser stores nothing, and the studio still works", () => {
  const prepare = () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  return studio.visitAfresh(
    async (page) => {
      await openGame(page, "ogre");
      await move(page, "hero_hp", 50);
      await page.getByRole("alert").getByText("This browser is not keeping your work").waitFor();
    },
    { prepare },
  );
});

test("a table that is saved as Excel does it, by a rename, asks the question again, and one that is deleted is missed", () =>
  studio.visit(async (page) => {
    const folder = writeFolder(studio, "watched", GUILD);
    await drop(page, [`${folder}/guild.toml`, `${folder}/heroes.csv`]);
    const first = await answered(page);
    writeFolder(studio, "watched", { "A1B2.tmp": GUILD["heroes.csv"].replace("44", "440") });
    renameSync(`${folder}/A1B2.tmp`, `${folder}/heroes.csv`);
    await notice(page, "heroes.csv changed on disk");
    assert.notEqual(await answered(page), first);

    const missing = page.getByRole("alert").getByText("can no longer find heroes.csv");
    rmSync(`${folder}/heroes.csv`);
    await missing.waitFor();
    assert.equal(await page.locator(".work-title .note").innerText(), "Not yet saved to disk");
    writeFolder(studio, "watched", { "heroes.csv": GUILD["heroes.csv"] });
    await missing.waitFor({ state: "detached" });
    await page.locator("#headline", { hasText: first }).waitFor({ state: "attached" });
  }));

// A test can't answer the browser's request to write. Its private file system needs none, but only a host has that.
test("from a static host, work is saved to a folder, and never over a newer change", async (context) => {
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE)));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close().closeAllConnections());
  const prepare = () => {
    const file = async (name) => (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
    globalThis.showDirectoryPicker = () => navigator.storage.getDirectory();
    globalThis.read = async (name) => (await (await file(name)).getFile()).text();
    globalThis.write = async (name, text) =>
      new Blob([text]).stream().pipeTo(await (await file(name)).createWritable());
  };
  const look = async (page) => {
    const onDisk = () => page.evaluate(() => globalThis.read("guild.toml"));
    const put = (text) => page.evaluate((text) => globalThis.write("guild.toml", text), text);
    const withPower = (power) => GUILD["guild.toml"].replace("default = 10", `default = ${power}`);
    const edit = async (power) => {
      await move(page, "power", power);
      await button(page, "Write to file").click();
      await page.getByText("Not yet saved to disk").waitFor();
    };
    await openFiles(page, uploads(GUILD));
    await put("another game");
    await button(page, "Save").click();
    await notice(page, "already has a different guild.toml");
    assert.equal(await onDisk(), "another game");

    await put(withPower(10));
    await button(page, "Save").click();
    await notice(page, "Saved 1 file.");
    assert.equal(await page.evaluate(() => globalThis.read("heroes.csv")), GUILD["heroes.csv"]);

    await edit(11);
    await put(withPower(22));
    await page.keyboard.press("Control+s");
    await notice(page, "a file has changed on disk");
    assert.equal(await onDisk(), withPower(22));
    await button(page, "Keep mine").click();
    await button(page, "Save").click();
    await page.getByText("Following the files on disk").waitFor();
    assert.equal(await onDisk(), withPower(11));

    await edit(12);
    await put(withPower(23));
    await button(page, "Use the disk’s").click();
    await page.locator('[type="range"][aria-valuetext="23"]').waitFor();

    await page.evaluate(async () => (await navigator.storage.getDirectory()).removeEntry("guild.toml"));
    await page.getByText("Not yet saved to disk").waitFor();
    await button(page, "Save").click();
    await page.getByText("Following the files on disk").waitFor();
    assert.equal(await onDisk(), withPower(23));
  };
  await studio.visitAfresh(look, { prepare, address: `http://127.0.0.1:${server.address().port}/studio.html` });
});
