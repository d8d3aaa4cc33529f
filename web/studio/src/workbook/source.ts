/** The user's sheets, and the headings that their rows offer. */

import type { RawFile, RawSheet } from "turnwright";
import { baseName } from "../files/paths.js";
import { range } from "../tables/cells.js";
import { Sheet } from "../tables/sheet.js";
import type { Spreadsheet } from "../tables/spreadsheets.js";

/** The engine looks for a header among this many rows that hold something. */
const HEADER_DEPTH = 50;
/** A header may take this many more rows, above or below its main one. */
const MORE_HEADER_ROWS = 2;
/** A guess looks at this many rows. */
const SAMPLED_ROWS = 300;

export interface Source {
  id: string;
  path: string;
  label: string;
  file: RawFile;
  raw: RawSheet;
  sheet: Sheet;
}

export function sourcesOf(spreadsheets: Spreadsheet[]): Source[] {
  return spreadsheets.flatMap(({ path, raw: file }) =>
    (file?.sheets ?? []).flatMap((raw) => {
      const inFile = spreadsheets.length > 1 ? ` (${baseName(path)})` : "";
      const label = raw.name === null ? baseName(path) : raw.name + inFile;
      const id = JSON.stringify([path, raw.name]);
      return file && raw.cells.length > 0 ? [{ id, path, label, file, raw, sheet: new Sheet(raw) }] : [];
    }),
  );
}

export const headerRows = (sheet: Sheet) => sheet.filledRows().slice(0, HEADER_DEPTH);

export const startsAsNumber = (text: string) => /^[\s+\-−.]*\d/.test(text.normalize("NFKC"));

/** The heading of each column, if `row` is the header. One that stands just above a gap in the row counts. */
export function headings(sheet: Sheet, row: number): Map<number, string> {
  const rows = headerRows(sheet).filter((other) => other <= row);
  // A title stands alone in its row.
  const header = rows.slice(-1 - MORE_HEADER_ROWS).filter((other) => other === row || sheet.row(other).size > 1);
  const found = header.flatMap((row) => [...sheet.row(row)].filter(([, { text }]) => text !== ""));
  return new Map(found.map(([column, { text }]) => [column, text] as const).sort(([one], [other]) => one - other));
}

/** The texts of a column, in the first rows below `row` that have several cells and are no comment. */
export function valuesBelow(sheet: Sheet, row: number, column: number): string[] {
  const isData = (other: number) =>
    other > row && sheet.row(other).size > 1 && !/^(#|\/\/)/.test(firstText(sheet, other));
  return sheet
    .filledRows()
    .slice(0, SAMPLED_ROWS)
    .flatMap((row) => (isData(row) ? [sheet.cell({ row, column }).text] : []));
}

const firstText = (sheet: Sheet, row: number) => [...sheet.row(row).values()][0]?.text ?? "";

/**
 * The rows just below the header that name its columns again, as in another language. The engine skips such a row once
 * it has those names too. `numeric` are the columns that should hold numbers, among all the `columns` that are read.
 */
export function repeatedHeaders(sheet: Sheet, row: number, columns: number[], numeric: number[]): number[] {
  const texts = (row: number, columns: number[]) => columns.map((column) => sheet.cell({ row, column }).text);
  const isWordy = (row: number) => numeric.length > 0 && texts(row, numeric).every((it) => it && !startsAsNumber(it));
  const below = range(row + 1, row + 1 + MORE_HEADER_ROWS);
  const firstData = below.find((row) => !isWordy(row)) ?? Infinity;
  // A row of types has the same word several times, and the engine knows such rows.
  const namesEach = (row: number) => new Set([...texts(row, columns), ""]).size > columns.length;
  return below.filter((row) => row < firstData && namesEach(row) && !firstText(sheet, row).startsWith("#"));
}
