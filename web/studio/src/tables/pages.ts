/** What the pane can show of a project: each sheet of its spreadsheets, and each table that is in none. */

import type { Refusal, Session, TableLayouts } from "turnwright";
import { baseName, isSpreadsheet } from "../files/paths.js";
import type { PaneProps, Project } from "../project.js";
import type { At } from "./cells.js";
import type { SheetId } from "./editing.js";
import { Sheet } from "./sheet.js";
import { markedSheet, readSpreadsheet, type Spreadsheet } from "./spreadsheets.js";

export type Page = { id: string; label: string } & (
  | { kind: "sheet"; place: SheetId; sheet: Sheet; readOnly: Refusal | null; isUsed: boolean }
  /** It has no `sheet` while the game has mistakes. */
  | { kind: "table"; sheet: Sheet | undefined; file: string }
  | { kind: "unreadable"; error: string }
);

export const pageId = ({ file, sheet }: SheetId) => JSON.stringify([file, sheet]);

export async function readPages(session: Session, { game, files }: Project) {
  const layouts = await session.send({ do: "table_layouts", game, files });
  const used = layouts.tables.flatMap(({ file }) => (file === null ? [] : [file]));
  const paths = [...new Set([...used, ...Object.keys(files).filter(isSpreadsheet)])];
  const spreadsheets = await Promise.all(paths.map((path) => readSpreadsheet(session, path, { game, files })));

  const others = layouts.tables.filter(({ file }) => file === null);
  // The layouts have the mistakes for which this request fails.
  const read = others.length > 0 ? await session.send({ do: "tables", game, files }).catch(() => null) : null;
  const tablePages = others.flatMap(({ name, columns }): Page[] => {
    const table = read?.tables.find((table) => table.name === name);
    const file = table?.file && Object.keys(files).find((path) => path.endsWith(table.file ?? ""));
    const sheet = table && Sheet.ofTable(table, columns, ({ name }) => name);
    return read && !table ? [] : [{ kind: "table", id: name, label: name, sheet, file: file || game }];
  });
  return { layouts, pages: [...spreadsheets.flatMap((it) => sheetPages(it, layouts)), ...tablePages] };
}

function sheetPages({ path, raw, error }: Spreadsheet, layouts: TableLayouts): Page[] {
  if (!raw) return [{ kind: "unreadable", id: path, label: baseName(path), error }];
  return raw.sheets.flatMap((sheet): Page[] => {
    const place = { file: path, sheet: sheet.name };
    const isUsed = layouts.tables.some((table) => table.file === path && table.sheet === sheet.name);
    const page = { id: pageId(place), label: sheet.name ?? baseName(path), place, isUsed, readOnly: raw.read_only };
    return sheet.hidden && !isUsed ? [] : [{ kind: "sheet", ...page, sheet: markedSheet(path, sheet, layouts) }];
  });
}

/** The cell of a mistake, which is given by the mistake's own `file` or by its spreadsheet's path. */
export function cellOf(focus: NonNullable<PaneProps["focus"]>, layouts: TableLayouts): (SheetId & At) | undefined {
  const there = layouts.mistakes.filter(({ line, column }) => line === focus.line && column === focus.column);
  const mistake = there.find(({ file }) => file === focus.file) ?? there.find(({ cell }) => cell?.file === focus.file);
  const table = layouts.tables.find(({ file }) => file === focus.file);
  return mistake?.cell ?? (table && { file: focus.file, sheet: table.sheet, row: focus.line, column: focus.column });
}
