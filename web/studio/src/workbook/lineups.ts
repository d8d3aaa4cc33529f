/** Who fights at first. */

import type { TableAsRead } from "turnwright";
import { range } from "../tables/cells.js";
import { valueText } from "../tables/sheet.js";
import { mentions } from "./guess.js";
import type { Plan } from "./plan.js";
import { headings } from "./source.js";
import { KEY_COLUMN, type Lineup } from "./template.js";

export interface Candidate {
  key: string;
  label: string;
}

export interface Picked {
  /** Every row of the line-up's table. */
  candidates: Candidate[];
  keys: string[];
  /** On a sheet that several tables share, the column that tells their rows apart, and this table's rows. */
  group?: { heading: string; keys: string[] };
}

/** `table` is the line-up's own. On a shared sheet, `rows` are the sheet's rows that it was read from. */
export function pick(plan: Plan, lineup: Lineup, table: TableAsRead, rows: number[], chosen?: string[]): Picked {
  const candidates = table.rows.map((row) => {
    const [key = "", name] = table.columns.slice(KEY_COLUMN, KEY_COLUMN + 2).map(({ name }) => row[name] ?? null);
    const isNamed = typeof name === "string" && name !== key && table.columns[KEY_COLUMN + 1]?.name === "name";
    return { key: valueText(key), label: isNamed ? `${name} (${valueText(key)})` : valueText(key) };
  });
  const all = candidates.map(({ key }) => key);
  const source = plan.mappings[lineup.table]?.source;
  const sharers = range(0, plan.mappings.length - 1).filter((index) => plan.mappings[index]?.source === source);
  const group = sharers.length > 1 ? groupOf(plan, lineup.table, sharers, rows, all) : undefined;

  // With nothing to tell them apart, the tables of one sheet take equal stretches of it.
  const edge = (nth: number) => Math.floor((all.length * nth) / sharers.length);
  const nth = sharers.indexOf(lineup.table);
  const guess = (group?.keys ?? all.slice(edge(nth), edge(nth + 1))).slice(0, lineup.size ?? 1);
  const kept = chosen?.filter((key) => all.includes(key));
  return { candidates, keys: kept && (kept.length > 0 || chosen?.length === 0) ? kept : guess, group };
}

/** Finds a column in which some rows say "hero", say, and the others don't. */
function groupOf(plan: Plan, own: number, sharers: number[], rows: number[], keys: string[]): Picked["group"] {
  const mapping = plan.mappings[own];
  if (!mapping) return undefined;
  const { sheet } = mapping.source;
  const top = (row: number, column: number) =>
    mapping.source.raw.merges.find(([top, left, bottom]) => left === column && top <= row && row <= bottom)?.[0] ?? row;
  for (const [column, heading] of headings(sheet, mapping.headerRow)) {
    const texts = rows.map((row) => sheet.cell({ row: top(row, column), column }).text);
    const says = (text: string, table: number) => plan.template.tables[table]?.words.some((it) => mentions(text, it));
    const owners = texts.map((text) => sharers.find((table) => says(text, table)));
    const isCategory = new Set(texts).size < texts.length || !owners.includes(undefined);
    const unnamed = sharers.filter((table) => !owners.includes(table));
    if (!isCategory || unnamed.length > 1) continue;
    const mine = keys.filter((_, index) => (owners[index] ?? unnamed[0]) === own);
    if (mine.length > 0 && mine.length < keys.length) return { heading, keys: mine };
  }
  return undefined;
}
