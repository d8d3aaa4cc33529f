/** What the engine says of cells, in the studio's language. */

import type { CellPlace, DeclaredColumn, Refusal } from "turnwright";
import { t } from "../i18n.js";
import { address, type At } from "./cells.js";
import type { Sheet } from "./sheet.js";

const LEFT_OUT: Record<string, string> = {
  "it is above the header": "tables-why-above-header",
  "it is marked as a comment": "tables-why-comment",
  "it has nothing in the table's columns": "tables-why-nothing-known",
  "it gives the columns' types or names": "tables-why-second-header",
  "its heading starts with `#`": "tables-why-marked-heading",
  "it has no heading": "tables-why-no-heading",
  "the game has no such column": "tables-why-unknown-column",
  "it is no part of the grid": "tables-why-outside-chart",
};

export function whyLeftOut(why: string): string {
  const id = LEFT_OUT[why];
  return id ? t(id) : why;
}

export const placeName = (place: CellPlace) => (place.sheet === null ? "" : `${place.sheet}!`) + address(place);

export function refusalText({ reason, cell }: Pick<Refusal, "reason" | "cell">): string {
  return t(`tables-refused-${reason.replaceAll("_", "-")}`, { cell: cell ? placeName(cell) : "" });
}

export const columnLabel = (column: DeclaredColumn) => column.about ?? column.name;

/** What a wrong cell should hold. The engine's own message follows it. */
export function expectation(sheet: Sheet, at: At): string {
  const [declared, { text, kind }] = [sheet.declared(at.column), sheet.cell(at)];
  if (kind === "date" || kind === "error" || kind === "uncalculated") return t(`tables-wrong-${kind}`);
  if (!declared || sheet.role(at) !== "body") return t("tables-wrong-layout");
  const column = sheet.heading(at.column) || columnLabel(declared);
  if (text === "") return t("tables-wrong-empty", { column });
  if (declared.options.length > 0) return t("tables-wrong-option", { column, options: declared.options.join(" / ") });
  if (declared.in !== null) return t("tables-wrong-reference", { column, table: declared.in });
  const bounds = Object.entries({ ">": declared.above, "≥": declared.min, "≤": declared.max });
  const limits = bounds.flatMap(([sign, bound]) => (bound === null ? [] : [`${sign} ${bound}`])).join(", ");
  return t(`tables-wrong-${declared.kind}`, { column, limits: limits && t("tables-limits", { limits }) });
}
