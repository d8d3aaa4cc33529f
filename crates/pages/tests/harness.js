// Makes pages with the real binary, which $TURNWRIGHT names, and opens them from disk in the `chromium` on PATH.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 740 };
export const HOSTILE = "</script><img src=x onerror=alert(1)><!--\"'&amp;";

const BINARY = resolve(
  process.env.TURNWRIGHT ?? fileURLToPath(new URL("../../../target/debug/turnwright", import.meta.url)),
);

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return candidates.find(existsSync) ?? assert.fail("there is no `chromium` on PATH");
}

/** A browser, and a folder to work in. */
export class Workshop {
  static async open() {
    const workshop = new Workshop();
    workshop.folder = mkdtempSync(join(tmpdir(), "turnwright-pages-"));
    workshop.browser = await chromium.launch({
      executablePath: findChromium(),
      chromiumSandbox: process.getuid?.() !== 0,
      args: ["--disable-background-networking", "--disable-component-update"],
    });
    return workshop;
  }

  async close() {
    await this.browser.close();
    rmSync(this.folder, { recursive: true });
  }

  /** Runs the binary, and gives its output once it has exited with this status. */
  exec(args, status = 0) {
    const run = spawnSync(BINARY, args, { cwd: this.folder, encoding: "utf8", maxBuffer: Infinity });
    assert.equal(run.status, status, `turnwright ${args.join(" ")}\n${run.error ?? run.stderr}`);
    return run;
  }

  /** Runs a command that writes `page.html`, and gives its JSON answer. */
  make(...args) {
    return JSON.parse(this.exec([...args, "--json", "--html", "page.html"]).stdout);
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return name;
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  readLog(name) {
    return this.read(name).trimEnd().split("\n").map(JSON.parse);
  }

  /** Shows `page.html` to `look`. Any console message, error, dialog or request fails, as does a page too wide. */
  async visit(look, options = {}) {
    const page = await this.browser.newPage(options);
    const address = pathToFileURL(join(this.folder, "page.html")).href;
    const faults = [];
    page.on("console", (message) => faults.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => faults.push(`error: ${error.stack}`));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => request.url() === address || faults.push(`request: ${request.url()}`));
    try {
      await page.goto(address);
      assert.deepEqual(faults, []);
      await look(page);
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.ok(overflow <= 0, `the page is ${overflow} pixels too wide`);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  }
}

/** A game with dice, in which every name and label is `name`. */
export function gameNamed(name) {
  const text = JSON.stringify(name);
  return `
format = 1
title = ${text}
extends = "settle-at-round-end"

[params]
power = 3

[stats]
hp = {}

[skills]
hit = { label = ${text}, do = "damage(target, power + 1d4); apply(target, marked)" }

[statuses]
marked = { label = ${text}, lasts = 2, clock = "round_end", on.incoming_damage = "amount = amount * 2" }

[[sides]]
name = "left"
units = [{ name = ${text}, hp = 30, skills = ["hit"] }]

[[sides]]
name = "right"
units = [{ name = "Post", hp = 30, skills = ["hit"] }]
`;
}
