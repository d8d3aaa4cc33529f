// What the tests of the grid and of the workbook's wizard share.
import { readFileSync, writeFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import { until } from "./harness.js";

const LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A workbook of sheets by their names. A cell is a text, a number, or a formula and its result. */
export function xlsx(sheets) {
  const cell = (value) => {
    if (Array.isArray(value)) return `<c><f>${value[0]}</f><v>${value[1]}</v></c>`;
    if (typeof value === "number") return `<c><v>${value}</v></c>`;
    return `<c t="inlineStr"><is><t>${value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</t></is></c>`;
  };
  const data = (rows) => rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${LINKS}/${type}" Target="${target}"/>`;
  const each = (write) => Object.keys(sheets).map(write).join("");
  const listed = each((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`);
  const parts = [
    ["_rels/.rels", `<Relationships>${link("r", "officeDocument", "xl/workbook.xml")}</Relationships>`],
    ["xl/workbook.xml", `<workbook xmlns:r="${LINKS}"><sheets>${listed}</sheets></workbook>`],
    [
      "xl/_rels/workbook.xml.rels",
      `<Relationships>${each((_, at) => link(`r${at}`, "worksheet", `worksheets/${at}.xml`))}</Relationships>`,
    ],
    ...Object.values(sheets).map((rows, at) => [
      `xl/worksheets/${at}.xml`,
      `<worksheet><sheetData>${data(rows)}</sheetData></worksheet>`,
    ]),
  ];
  return Buffer.from(zipSync(Object.fromEntries(parts.map(([name, xml]) => [name, strToU8(xml)]))));
}

/** Waits until the engine has caught up with every edit and choice. */
export const settled = (page) => until(page, '.workbook[aria-busy="false"], .tables[aria-busy="false"]');

export const cell = (page, address) => page.locator(`[data-cell="${address}"]`);

export async function typeIn(page, address, text) {
  await cell(page, address).click();
  await page.keyboard.type(`${text}\n`);
  await settled(page);
}

/** Downloads the project into the studio's folder, and gives its files. */
export async function downloadProject(studio, page) {
  const name = await studio.download(page, () => page.getByRole("button", { name: /^(Download|下载)$/ }).click());
  const files = Object.entries(unzipSync(readFileSync(studio.path(name))));
  files.forEach(([path, bytes]) => writeFileSync(studio.path(path), bytes));
  return Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes)]));
}
