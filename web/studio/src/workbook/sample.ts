/** A template's own rows as a workbook, for a user who would like something to fill in. */

import { strToU8, zipSync } from "fflate";
import { address } from "../tables/cells.js";
import type { Template } from "./template.js";

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

const escaped = (text: string) => text.replace(/[&<"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** Each sheet is a name and its rows. A text that is a plain number becomes one. */
function workbookOf(sheets: [string, string[][]][]): Uint8Array<ArrayBuffer> {
  const each = (write: (number: number, name: string) => string) =>
    sheets.map(([name], index) => write(index + 1, escaped(name))).join("");
  const links = (list: string) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list}</Relationships>`;
  const parts = {
    "[Content_Types].xml":
      `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
      `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>` +
      `${each((n) => `<Override PartName="/xl/worksheets/sheet${n}.xml" ContentType="${TYPE}.worksheet+xml"/>`)}</Types>`,
    "_rels/.rels": links(`<Relationship Id="r" Type="${LINKS}/officeDocument" Target="xl/workbook.xml"/>`),
    "xl/workbook.xml":
      `<workbook xmlns="${MAIN}" xmlns:r="${LINKS}"><sheets>` +
      `${each((n, name) => `<sheet name="${name}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links(
      each((n) => `<Relationship Id="r${n}" Type="${LINKS}/worksheet" Target="worksheets/sheet${n}.xml"/>`),
    ),
    ...Object.fromEntries(sheets.map(([, rows], index) => [`xl/worksheets/sheet${index + 1}.xml`, worksheet(rows)])),
  };
  return new Uint8Array(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

function worksheet(rows: string[][]): string {
  const cell = (text: string, at: string) =>
    /^-?\d+(\.\d+)?$/.test(text)
      ? `<c r="${at}"><v>${text}</v></c>`
      : text && `<c r="${at}" t="inlineStr"><is><t>${escaped(text)}</t></is></c>`;
  const row = (texts: string[], row: number) =>
    `<row r="${row}">${texts.map((text, index) => cell(text, address({ row, column: index + 1 }))).join("")}</row>`;
  const data = rows.map((texts, index) => row(texts, index + 1)).join("");
  return `<worksheet xmlns="${MAIN}"><sheetData>${data}</sheetData></worksheet>`;
}

export const sampleWorkbook = ({ tables }: Template) => workbookOf(tables.map(({ label, sample }) => [label, sample]));
