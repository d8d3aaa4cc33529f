/** First guesses at which sheet is which table, and which heading is which column. The user sees and may change each. */

import type { DeclaredColumn } from "turnwright";
import { baseName } from "../files/paths.js";
import type { Sheet } from "../tables/sheet.js";
import { headerRows, headings, startsAsNumber, valuesBelow, type Source } from "./source.js";
import { isNeeded, KEY_COLUMN, type Template, type TemplateTable } from "./template.js";

/** The sheet's column for one of the template's. */
export interface Match {
  column: number;
  /** A heading is `same` as a synonym, or only `similar` to one. */
  basis: "same" | "similar" | "chosen";
}

export interface Mapping {
  source: Source;
  headerRow: number;
  /** For each of the template's columns. */
  matches: (Match | undefined)[];
}

/** Scores for a heading. Within each, an earlier synonym is better. */
const SCORE = { same: 3000, sameWithoutUnit: 2000, similar: 1000 };

/** A name without its case, width and spacing, as the engine compares headings. */
export const loose = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");

/** Whether a text has a word in it: as whole words if they are English, and anywhere if not. */
export function mentions(text: string, word: string): boolean {
  if (!/^[ -~]*$/.test(word)) return loose(text).includes(loose(word));
  const words = (text: string) => text.normalize("NFKC").match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
  return ` ${words(text).join(" ")} `.toLowerCase().includes(` ${words(word).join(" ")} `.toLowerCase());
}

function score(heading: string, column: DeclaredColumn, table: TemplateTable): number {
  const plain = loose(heading).replace(/[([【].*$|[%:]$/, "");
  // On a sheet of heroes, "Hero ID" is "ID".
  const stems = table.words.flatMap((word) => (plain.startsWith(word) ? [plain.slice(word.length)] : []));
  const scores = column.headers.map((synonym, index) => {
    if ([loose(heading), ...stems].includes(loose(synonym))) return SCORE.same - index;
    if (plain === loose(synonym)) return SCORE.sameWithoutUnit - index;
    return mentions(heading, synonym) ? Math.max(1, SCORE.similar - 10 * index - plain.length) : 0;
  });
  return heading.startsWith("#") ? 0 : Math.max(0, ...scores);
}

/** The best heading for each column. `fits` says whether the values under a heading suit a column. */
function match(found: Map<number, string>, table: TemplateTable, fits: (index: number, at: number) => boolean) {
  const pairs = table.columns.flatMap((column, index) =>
    [...found].map(([at, heading]) => ({ index, at, needed: isNeeded(column), score: score(heading, column, table) })),
  );
  // A column that is needed chooses first, but not a heading that is only similar before one that is the same.
  const rank = ({ score, needed }: (typeof pairs)[number]) => score + (needed ? 500 : 0);
  const ranked = pairs.filter(({ score }) => score > 0).sort((one, other) => rank(other) - rank(one));
  const matches = table.columns.map((): Match | undefined => undefined);
  const isFree = ({ index, at }: (typeof pairs)[number]) => !matches[index] && !matches.some((it) => it?.column === at);
  for (const pair of ranked) {
    if (!isFree(pair) || !fits(pair.index, pair.at)) continue;
    matches[pair.index] = { column: pair.at, basis: pair.score > SCORE.similar ? "same" : "similar" };
  }
  return matches;
}

function guessColumns(sheet: Sheet, headerRow: number, table: TemplateTable): Mapping["matches"] {
  const guess = (wantsDistinctKeys: boolean) =>
    match(headings(sheet, headerRow), table, (index, at) => {
      const values = valuesBelow(sheet, headerRow, at).filter((text) => text !== "");
      if (index === KEY_COLUMN)
        return !wantsDistinctKeys || (values.length > 0 && new Set(values).size === values.length);
      const isNumeric = ["number", "whole"].includes(table.columns[index]?.kind ?? "");
      return !isNumeric || values.length === 0 || values.some(startsAsNumber);
    });
  const matches = guess(true);
  return matches[KEY_COLUMN] ? matches : guess(false);
}

const count = (matches: Mapping["matches"]) => matches.filter(Boolean).length;

function best<T>(items: T[], worth: (item: T) => number): T | undefined {
  const worths = items.map(worth);
  return items[worths.indexOf(Math.max(...worths))];
}

export function guessMapping(source: Source, table: TemplateTable, chosenRow?: number): Mapping {
  const { sheet } = source;
  const named = (row: number) => count(match(headings(sheet, row), table, () => true));
  const headerRow = chosenRow ?? best(headerRows(sheet), named) ?? 1;
  return { source, headerRow, matches: guessColumns(sheet, headerRow, table) };
}

export const isComplete = ({ matches }: Mapping, { columns }: TemplateTable) =>
  columns.every((column, index) => !isNeeded(column) || matches[index]);

/** Whether the headings run down a column, which the engine doesn't read. */
export function isSideways({ sheet }: Source, table: TemplateTable): boolean {
  const down = (column: number) => new Map(headerRows(sheet).map((row) => [row, sheet.cell({ row, column }).text]));
  return [1, 2].some((column) => count(match(down(column), table, () => true)) > 2);
}

/** A sheet for each table. An optional table gets one only if a sheet is clearly meant as it. */
export function guessTables(template: Template, sources: Source[]): (Mapping | undefined)[] {
  const isCalled = ({ raw, path }: Source, { words }: TemplateTable) =>
    words.some((word) => mentions(raw.name ?? baseName(path), word));
  const taken: Source[] = [];
  return template.tables.map((table) => {
    const isOwn = (source: Source) => isCalled(source, table);
    const isAnothers = (source: Source) => taken.includes(source) || template.tables.some((it) => isCalled(source, it));
    const worth = (mapping: Mapping) =>
      count(mapping.matches) +
      (isComplete(mapping, table) ? 40 : 0) +
      (isOwn(mapping.source) ? 20 : isAnothers(mapping.source) ? -10 : 0) -
      (mapping.source.raw.hidden ? 30 : 0);
    const mappings = sources.map((source) => guessMapping(source, table));
    const isClear = ({ source, matches }: Mapping) => isOwn(source) || (!isAnothers(source) && count(matches) > 2);
    const mapping = best(table.isOptional ? mappings.filter(isClear) : mappings, worth);
    if (mapping) taken.push(mapping.source);
    return mapping;
  });
}

/** The template that finds the most columns, among those that find all that they need. */
export function guessTemplate(templates: Template[], sources: Source[]): number {
  const worths = templates.map((template) => {
    const mappings = guessTables(template, sources);
    const worth = (table: TemplateTable, mapping: Mapping | undefined) =>
      !mapping ? 0 : isComplete(mapping, table) ? count(mapping.matches) : -100;
    return template.tables.reduce((sum, table, index) => sum + worth(table, mappings[index]), 0);
  });
  return worths.indexOf(Math.max(...worths));
}

export const SCALES = [1, 100, 10000];

/** What the sheet writes for 100%: the least under which its middle value is plausible. */
export function guessScale(values: string[], most: number): number {
  const numbers = values.filter((text) => !/[%％]/.test(text)).map(Number);
  const sorted = numbers.filter((number) => number > 0).sort((one, other) => one - other);
  return SCALES.find((scale) => (sorted[sorted.length >> 1] ?? 0) <= most * scale) ?? 1;
}
