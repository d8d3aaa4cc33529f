// Opens the built studio from disk. `node web/studio/build.mjs` builds it, and $TURNWRIGHT names the real binary.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { Workshop } from "../../../crates/pages/tests/harness.js";
import { PAGE } from "../build/paths.mjs";

export { HOSTILE, PHONE } from "../../../crates/pages/tests/harness.js";
export { inRepository } from "../build/paths.mjs";

export const ADDRESS = pathToFileURL(PAGE).href;
const DESKTOP = { width: 1280, height: 800 };

/** A browser and a folder for the tests of one file. `studio.workshop` runs the binary, and reads and writes there. */
export function useStudio() {
  const studio = new Studio();
  before(() => studio.open());
  after(() => studio.close());
  return studio;
}

export class Studio {
  async open() {
    this.workshop = await Workshop.open();
  }

  close() {
    return this.workshop.close();
  }

  path(name) {
    return join(this.workshop.folder, name);
  }

  /**
   * Shows the studio to `look`, with empty storage. Any console message, error, dialog or request fails, as does a page
   * too wide. `prepare` runs in the page before its script. Other options are those of Playwright's `newContext`.
   */
  async visit(look, { address = ADDRESS, prepare, ...options } = {}) {
    const context = await this.workshop.browser.newContext({ viewport: DESKTOP, locale: "en-GB", ...options });
    const faults = [];
    const isOwn = (url) => url.split("#")[0] === address.split("#")[0] || url.startsWith("blob:");
    context.on("console", (message) => faults.push(`console: ${message.text()}`));
    context.on("weberror", (fault) => faults.push(`error: ${fault.error().stack}`));
    context.on("dialog", (dialog) => faults.push(`dialog: ${dialog.type()} ${dialog.message()}`) && dialog.accept());
    context.on("request", (request) => isOwn(request.url()) || faults.push(`request: ${request.url()}`));
    if (prepare) await context.addInitScript(prepare);
    try {
      const page = await context.newPage();
      await page.goto(address);
      assert.deepEqual(faults, []);
      await look(page);
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      assert.ok(overflow <= 0, `the page is ${overflow} pixels too wide`);
    } catch (error) {
      if (faults.length) throw new Error([error.message, ...faults].join("\n"), { cause: error });
      throw error;
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  }

  /** Saves what `click` downloads into the folder, and gives its name. */
  async download(page, click) {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    await download.saveAs(this.path(download.suggestedFilename()));
    return download.suggestedFilename();
  }
}

/** Opens a built-in game from the gallery. */
export async function openGame(page, name) {
  await page.locator(`[data-game="${name}"]`).click();
}

/** Opens files from the gallery. Each is a path, or `{ name, mimeType, buffer }`. */
export async function openFiles(page, files) {
  await page.locator("#pick-files").setInputFiles(files);
}

/** Shows the tab `ask`, `play`, `rules` or `tables`. */
export async function openTab(page, name) {
  await page.locator(`#tab-${name}`).click();
}

/** Waits until the latest question has its answer, and gives the answer's sentence. */
export async function answered(page) {
  const done = page.locator('[data-answer="ready"], [data-answer="failed"]');
  assert.equal(await done.getAttribute("data-answer"), "ready", await done.innerText());
  return page.locator("#headline").textContent();
}

/** The frame of the answer that is shown, once it has taken the last one's place. */
export async function answerFrame(page) {
  const frame = page.locator('.frame[aria-busy="false"] iframe').filter({ visible: true });
  return (await frame.elementHandle()).contentFrame();
}

/** Fails on anything that axe-core finds in the studio. Answers' frames have tests of their own. */
export async function assertAccessible(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(() => globalThis.axe.run({ iframes: false, preload: false }));
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}
