// Makes the pictures of the studio in docs/images, from the page that build.mjs built.
import { inRepository } from "./build/paths.mjs";
import { Studio, answerFrame, answered, openGame } from "./tests/harness.js";

const PICTURES = [
  { file: "studio.png", locale: "en-GB", game: "jrpg", param: "potions", value: "5" },
  { file: "studio-zh.png", locale: "zh-CN", game: "collector", param: "stage", value: "78" },
];

const studio = new Studio();
await studio.open();
try {
  for (const { file, locale, game, param, value } of PICTURES) {
    const photograph = async (page) => {
      await openGame(page, game);
      await page.locator(`[data-param="${param}"] [type="range"]`).fill(value);
      await page.locator("#field-fights").fill("2000");
      await answered(page);
      await (await answerFrame(page)).waitForLoadState();
      await page.evaluate(() => document.activeElement.blur());
      await page.screenshot({ path: inRepository(`docs/images/${file}`), animations: "disabled" });
    };
    await studio.visitAfresh(photograph, { locale });
  }
} finally {
  await studio.close();
}
