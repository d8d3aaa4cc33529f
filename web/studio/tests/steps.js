// What the tests of the studio's own parts do again and again.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { answered, until } from "./harness.js";

/** A quick game with dice, a table, each kind of param, two line-ups and saved questions. */
export const GUILD = {
  "guild.toml": `format = 2
title = "The guild"
extends = "sides-alternate"

[params]
power = { default = 10, type = "whole", min = 1, max = 30, about = "Added to the guild's blows." }
style = { default = "bold", options = ["bold", "meek"] }
lucky = false
team = { in = "heroes", default = ["knight", "rogue"], length = 2, distinct = true }
rivals = { in = "heroes", default = ["brute", "archer"], length = 2, distinct = true }
heroes = { default = "heroes.csv", key = "key", columns = { key = "name", name = "name", hp = "whole", skills = "skills" } }

[skills]
jab = "damage(target, 8 * d2 + if self.side == sides.us { power } else { 10 } + if lucky { 1 } else { 0 })"

[[sides]]
name = "us"
catalogue = "heroes"
units = "team"
tactics = { priority = ["jab"] }

[[sides]]
name = "them"
catalogue = "heroes"
units = "rivals"
tactics = { priority = ["jab"] }

[questions]
"Who wins?" = "sim -n 200"
"What does power do?" = "sweep --over power=5,15 --ask 'sim -n 100'"
`,
  "heroes.csv":
    "key,name,hp,skills\nknight,Knight,44,jab\nrogue,Rogue,30,jab\nbrute,Brute,50,jab\narcher,Archer,36,jab\n",
};

/** Files as Playwright gives them to an input. */
export function uploads(files) {
  return Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) }));
}

/** Writes files into a folder of the workshop, and gives its path. */
export function writeFolder(studio, folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = studio.path(`${folder}/${name}`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return studio.path(folder);
}

/** Drops real files or folders on the page, as from the desktop. */
export async function drop(page, paths) {
  const protocol = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await protocol.send("Input.dispatchDragEvent", { type, x: 400, y: 20, data });
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const param = (page, name) => page.locator(`[data-param="${name}"]`);
export const command = (page) => page.locator("#command").inputValue();

export async function notice(page, text) {
  await page.locator(".notice", { hasText: text }).waitFor();
}

export async function ask(page, form) {
  await page.locator(`#form-${form}`).click();
  return answered(page);
}

/** Types a number into a param's field, and waits for the answer. */
export async function move(page, name, value) {
  await param(page, name).getByRole("textbox").fill(String(value));
  return answered(page);
}

/** Waits until the browser has stored the work as it now is. */
export async function stored(page) {
  await until(page, '[data-stored="stored"]');
}

/** The real binary, given the command that is shown, must print the JSON that the studio downloads. */
export async function assertCommandAgrees(studio, page) {
  const line = await command(page);
  const [program, ...words] = execFileSync("sh", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);
  assert.equal(program, "turnwright");
  const file = await studio.download(page, () => button(page, "JSON").click());
  assert.deepEqual(JSON.parse(studio.workshop.read(file)), studio.workshop.make(...words), line);
}
