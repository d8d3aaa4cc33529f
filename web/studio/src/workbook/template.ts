/** The templates: ordinary game files, whose layout `templates/README.md` describes. */

import bundled from "generated:templates";
import type { DeclaredColumn, Language, Session } from "turnwright";
import { translate } from "./translate.js";

export interface Template {
  text: string;
  title: string;
  sentence: string;
  tables: TemplateTable[];
  lineups: Lineup[];
  scales: Scale[];
}

export interface TemplateTable {
  name: string;
  label: string;
  /** What a sheet of it, or a row of it on a shared sheet, may be called. */
  words: string[];
  isOptional: boolean;
  columns: DeclaredColumn[];
  /** Its part of the text. */
  section: string;
  sample: string[][];
}

/** A param that holds one key of a table, or a list of them. */
export interface Lineup {
  name: string;
  label: string;
  /** The index of its table. */
  table: number;
  /** How many keys it has in the template. It is undefined if it is no list. */
  size: number | undefined;
  isDistinct: boolean;
  /** Its line of the text. */
  line: string;
}

/** A column whose sheet may write 100% as 1, 100 or 10000. */
export interface Scale {
  column: string;
  /** The largest plausible value, where 100% is 1. */
  most: number;
  /** Its part of the text, which divides by 1 once for each table that has the column. */
  section: string;
}

/** The column that names a table's rows. */
export const KEY_COLUMN = 0;

/** A list of keys may be empty to the engine, but not to a template. */
export const isNeeded = (column: DeclaredColumn) => column.required || (column.list && column.in !== null);

export function readTemplates(session: Session, language: Language): Promise<Template[]> {
  const dictionary = JSON.parse(bundled[`${language}.json`] ?? "{}") as Record<string, string>;
  const games = Object.entries(bundled).filter(([name]) => name.endsWith(".toml"));
  return Promise.all(games.map(([, text]) => readTemplate(session, translate(text.replaceAll("\r", ""), dictionary))));
}

async function readTemplate(session: Session, text: string): Promise<Template> {
  const find = (pattern: RegExp, within = text) => pattern.exec(within)?.[1] ?? "";
  const layouts = await session.send({ do: "table_layouts", game: "template.toml", files: { "template.toml": text } });
  const sections = [...text.matchAll(/^#:sheets (.*)\n(?:.+\n)+/gm)];
  const tables = layouts.tables.map(({ name, about, columns }, index) => {
    const [section = "", words = ""] = sections[index] ?? [];
    const sample = find(/'''\n([^]*)\n'''/, section).split("\n");
    const isOptional = /^optional = true$/m.test(section);
    const label = about ?? name;
    return {
      name,
      label,
      words: words.split(", "),
      isOptional,
      columns,
      section,
      sample: sample.map((row) => row.split(",")),
    };
  });
  const lineups = [...text.matchAll(/^"?([^\s".]+)"? = \{ in = "(.+?)".*$/gm)].map(([line, name = "", table]) => ({
    name,
    label: find(/about = "(.*?)"/, line),
    table: tables.findIndex(({ name }) => name === table),
    size: /default = \[(.*?)\]/.exec(line)?.[1]?.split(",").length,
    isDistinct: line.includes("distinct = true"),
    line,
  }));
  const scales = [...text.matchAll(/^#:scale (\S+) (\S+)\n.*$/gm)].map(([section, column = "", most]) => ({
    column,
    most: Number(most),
    section,
  }));
  return { text, title: find(/^title = "(.*)"$/m), sentence: find(/^# (.*)$/m), tables, lineups, scales };
}
