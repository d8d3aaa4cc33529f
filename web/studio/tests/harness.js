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
  /** The tab that visits share, with its faults. */
  #shared;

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
   * Shows the gallery to `look`. Any console message, error, dialog or request fails, as does a page too wide.
   *
   * Starting the engine takes longer than most tests do, so visits share a tab until one fails. It keeps their work.
   */
  async visit(look, { language = "en", colorScheme = "light", viewport = DESKTOP } = {}) {
    const tab = this.#shared ?? (await this.#newTab({ reducedMotion: "reduce" }));
    const { page } = tab;
    this.#shared = undefined;
    await inspect(tab, async () => {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await page.evaluate((language) => document.querySelector(`#language[lang="${language}"]`)?.click(), language);
      await look(page);
    });
    await page.mouse.move(0, 0);
    await page.evaluate(() => (location.hash = "gallery"));
    await until(page, '[data-screen="gallery"]');
    this.#shared = tab;
  }

  /**
   * The same in a new tab, with empty storage. `prepare` runs in the page before its script. Other options are
   * `address`, and those of Playwright's `newContext`.
   */
  async visitAfresh(look, options) {
    const tab = await this.#newTab(options);
    await inspect(tab, look);
    await tab.context.close();
    assert.deepEqual(tab.faults, []);
  }

  async #newTab({ address = ADDRESS, prepare, ...options } = {}) {
    const context = await this.workshop.browser.newContext({ viewport: DESKTOP, locale: "en-GB", ...options });
    const faults = [];
    const isOwn = (url) => url.split("#")[0] === address.split("#")[0] || url.startsWith("blob:");
    context.on("console", (message) => faults.push(`console: ${message.text()}`));
    context.on("weberror", (fault) => faults.push(`error: ${fault.error().stack}`));
    context.on("dialog", (dialog) => faults.push(`dialog: ${dialog.type()} ${dialog.message()}`) && dialog.accept());
    context.on("request", (request) => isOwn(request.url()) || faults.push(`request: ${request.url()}`));
    if (prepare) await context.addInitScript(prepare);
    const page = await context.newPage();
    await page.goto(address);
    return { context, page, faults };
  }

  /** Saves what `click` downloads into the folder, and gives its name. */
  async download(page, click) {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    await download.saveAs(this.path(download.suggestedFilename()));
    return download.suggestedFilename();
  }
}

/** A tab that fails is closed. */
async function inspect({ context, page, faults }, look) {
  try {
    await look(page);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    assert.ok(overflow <= 0, `the page is ${overflow} pixels too wide`);
    assert.ok(!faults.length, "the page has faults");
  } catch (error) {
    await context.close();
    throw faults.length ? new Error([error.message, ...faults].join("\n"), { cause: error }) : error;
  }
}

/** Waits for an element, and gives its locator. A locator's own wait soon looks only twice a second. */
export async function until(page, selector) {
  const isThere = (selector) => document.querySelector(selector) !== null;
  await page.waitForFunction(isThere, selector, { polling: 20 }).catch((error) => {
    throw new Error(`there is no ${selector}`, { cause: error });
  });
  return page.locator(selector);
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
  await (await until(page, `#tab-${name}`)).click();
}

/** Waits until the latest question has its answer, and gives the answer's sentence. */
export async function answered(page) {
  const done = await until(page, '[data-answer="ready"], [data-answer="failed"]');
  assert.equal(await done.getAttribute("data-answer"), "ready", await done.innerText());
  return page.locator("#headline").textContent();
}

/** The frame of the answer that is shown, once it has taken the last one's place. */
export async function answerFrame(page) {
  const frame = (await until(page, '.frame[aria-busy="false"] iframe')).filter({ visible: true });
  return (await frame.elementHandle()).contentFrame();
}

/** Fails on anything that axe-core finds in the studio. Answers' frames have tests of their own. */
export async function assertAccessible(page) {
  const script = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(readFileSync(script, "utf8"));
  const options = { iframes: false, preload: false, resultTypes: ["violations"] };
  const violations = await page.evaluate(async (options) => (await globalThis.axe.run(options)).violations, options);
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}
