/** Writes the game file: the template, with the user's sheets and line-ups in place of its samples. */

import { folderOf, stemOf } from "../files/paths.js";
import { t } from "../i18n.js";
import { isComplete, loose, type Mapping } from "./guess.js";
import type { Picked } from "./lineups.js";
import type { Plan } from "./plan.js";
import { headings, repeatedHeaders } from "./source.js";
import type { Lineup, TemplateTable } from "./template.js";

/** A saved sweep goes over at most this many rows of a table. */
const MAX_SWEPT = 100;

export interface Writing {
  /** The game file's path. */
  game: string;
  /** The encodings that the user has chosen, by path. */
  encodings: Record<string, string>;
  /** For each line-up whose table could be read. */
  picks?: (Picked | undefined)[];
  /** The index of the only table to take from the user's sheets. */
  only?: number;
}

/** It stands beside the spreadsheets, and is named after the first. */
export function gamePath(paths: string[]): string {
  const [first = ""] = paths;
  let folder = folderOf(first);
  while (!paths.every((path) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return `${folder}${stemOf(first)}.toml`;
}

export function gameText({ template, mappings, scales }: Plan, { game, encodings, picks = [], only }: Writing): string {
  const relative = (path: string) => path.slice(folderOf(game).length);
  const books = [...new Set(mappings.flatMap((it) => (it && it.source.raw.name !== null ? [it.source.path] : [])))];
  const bookParam = (index: number) => (index === 0 ? "book" : `book_${index + 1}`);
  const origin = ({ source: { path, raw, file } }: Mapping) => {
    const encoding = encodings[path] ?? file.guessed_encoding?.toLowerCase();
    return raw.name === null
      ? [`default = ${toml(relative(path) + (encoding ? `#encoding=${encoding}` : ""))}`]
      : [`book = "${bookParam(books.indexOf(path))}"`, `sheet = ${toml(raw.name)}`];
  };

  const about = toml(t("workbook-file-book"));
  const bookLines = books.map(
    (path, index) => `${bookParam(index)} = { default = ${toml(relative(path))}, about = ${about} }\n`,
  );
  const title = `${stemOf(game)} · ${template.title}`;
  const changes: (readonly [string, string])[] = [
    [`title = "${template.title}"`, `title = ${toml(title)}`],
    ["[params]\n", `# ${t("workbook-file-params")}\n[params]\n${bookLines.join("")}`],
    ...template.scales.map(({ section, column }) => {
      const line = section.replace(/^.*\n/, "");
      const divisors = scales.flatMap((ofTable) => ofTable[column] ?? []);
      return [section, line.replace(/\/ 1\b/g, () => `/ ${divisors.shift()}`)] as const;
    }),
    ...template.tables.map((table, index) => {
      const mapping = mappings[index];
      const isReady = mapping && (only ?? index) === index && isComplete(mapping, table);
      const note = index === 0 ? `# ${t("workbook-file-tables")}\n` : "";
      return [
        table.section,
        note + tableSection(table, mapping, isReady ? origin(mapping) : ["default = []"]),
      ] as const;
    }),
    ...template.lineups.flatMap((lineup, index) =>
      picks[index] ? lineupChanges(template.text, lineup, picks[index]) : [],
    ),
  ];
  // One pass, so that no change lands in the user's own text.
  const replacements = new Map(changes);
  const pattern = new RegExp(changes.map(([old]) => old.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  return template.text.replace(pattern, (old) => replacements.get(old) ?? old);
}

function tableSection(table: TemplateTable, mapping: Mapping | undefined, origin: string[]): string {
  const lines = table.section
    .replace(/^default = '''[^]*'''\n/m, "")
    .trimEnd()
    .split("\n")
    .slice(1);
  const columns = table.columns.map(({ name }, index) => {
    const headers = toml(mapping ? headersOf(mapping, table, index) : []);
    const declared = lines.find((line) => line.startsWith(`columns.${name} =`));
    // A table that is `like` another has no lines of its own for those columns.
    return (
      declared?.replace(/headers = \[.*?\]/, () => `headers = ${headers}`) ?? `columns.${name}.headers = ${headers}`
    );
  });
  const others = lines.filter((line) => !line.startsWith("columns."));
  return [...others, ...origin, "only_headers = true", ...columns, ""].join("\n");
}

function headersOf({ source: { sheet }, headerRow, matches }: Mapping, table: TemplateTable, index: number): string[] {
  const [column, all] = [matches[index]?.column, headings(sheet, headerRow)];
  if (column === undefined) return [];
  const read = matches.flatMap((match) => match?.column ?? []);
  const numeric = matches.flatMap((match, at) => (match && table.columns[at]?.kind === "number" ? match.column : []));
  const again = repeatedHeaders(sheet, headerRow, read, numeric).map((row) => sheet.cell({ row, column }).text);
  const taken = new Set([...all.values()].map(loose));
  return [all.get(column) ?? "", ...again.filter((text) => !taken.has(loose(text)))];
}

/** The line-up's own line, and the saved questions that list its table's rows. */
function lineupChanges(text: string, { name, line, size }: Lineup, { keys, candidates, group }: Picked) {
  const value = toml(size === undefined ? (keys[0] ?? "") : keys);
  const changes: [string, string][] = [[line, line.replace(/default = (\[.*?\]|".*?")/, () => `default = ${value}`)]];
  const [axis] = new RegExp(`--over ${name}=\\S+`).exec(text) ?? [];
  // An axis has no way to quote its separators.
  const swept = candidates.flatMap(({ key }) => (/[,|]|\.\./.test(key) ? [] : [key])).slice(0, MAX_SWEPT);
  if (axis) changes.push([axis, `--over ${commandWord(`${name}=${swept.join(",")}`)}`]);
  if (group)
    changes.push([`--pick ${name} `, `--pick ${name} --pool ${commandWord(group.keys.map(listItem).join(","))} `]);
  return changes;
}

function listItem(key: string): string {
  const quote = key.includes('"') ? "'" : '"';
  return /^[\p{L}\p{N}_ .-]+$/u.test(key) ? key : quote + key + quote;
}

/** One word of a command that stands inside a TOML string. */
function commandWord(text: string): string {
  return toml(/^[\p{L}\p{N}_=,.-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`).slice(1, -1);
}

/** TOML writes strings as JSON does, except that it has no bare DEL. */
function toml(value: string | string[]): string {
  return Array.isArray(value) ? `[${value.map(toml).join(", ")}]` : JSON.stringify(value).replaceAll("\x7f", "\\u007f");
}
