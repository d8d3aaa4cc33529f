/** How the template meets the sheets: what the user has chosen, with a guess for all the rest. */

import { guessMapping, guessScale, guessTables, type Mapping } from "./guess.js";
import { valuesBelow, type Source } from "./source.js";
import type { Template } from "./template.js";

/** Tables, columns and line-ups go by their indices, since their names depend on the language. */
export interface Choices {
  tables: Record<number, TableChoice>;
  lineups: Record<number, string[]>;
}

export interface TableChoice {
  /** The id of a source, or the empty text for none. */
  source?: string;
  headerRow?: number;
  /** The sheet's column for each of the template's, or 0 for none. */
  columns?: Record<number, number>;
  /** What the sheet writes for 100%, by the column's name. */
  scales?: Record<string, number>;
}

export const NO_CHOICES: Choices = { tables: {}, lineups: {} };

export interface Plan {
  template: Template;
  /** For each table. An optional one may have none. */
  mappings: (Mapping | undefined)[];
  /** The choices that each mapping follows. */
  tableChoices: TableChoice[];
  /** For each table, what stands for 100%, by the name of each of its columns that has a scale. */
  scales: Record<string, number>[];
}

export function makePlan(template: Template, sources: Source[], choices: Choices): Plan {
  const guesses = guessTables(template, sources);
  const sheets = template.tables.map((_, index) => {
    const id = choices.tables[index]?.source;
    return id === undefined ? guesses[index]?.source : sources.find((source) => source.id === id);
  });
  // A table follows an earlier one that has its sheet and its columns, until it has choices of its own.
  const names = (index: number) => template.tables[index]?.columns.map(({ name }) => name).join();
  const tableChoices = sheets.map((sheet, index): TableChoice => {
    const twin = sheets.findIndex((other, at) => other === sheet && names(at) === names(index));
    const own = choices.tables[index];
    const hasOwn = own && (own.headerRow !== undefined || own.columns || own.scales);
    return hasOwn ? own : { ...choices.tables[twin], source: own?.source };
  });
  const guessed = template.tables.map((table, index) => {
    const source = sheets[index];
    return source && guessMapping(source, table, tableChoices[index]?.headerRow);
  });
  // A column of skills refers to a table of them.
  const isDangling = (table: number, column: number) =>
    guessed.includes(undefined) && template.tables[table]?.columns[column]?.kind === "skill";

  const mappings = guessed.map((mapping, table): Mapping | undefined => {
    const chosen = tableChoices[table]?.columns ?? {};
    const matches = mapping?.matches.map((match, index) => {
      const column = chosen[index];
      if (column !== undefined) return column > 0 ? { column, basis: "chosen" as const } : undefined;
      return isDangling(table, index) || Object.values(chosen).includes(match?.column ?? -1) ? undefined : match;
    });
    return mapping && matches && { ...mapping, matches };
  });

  const scales = template.tables.map(({ columns }, table) => {
    const mapping = mappings[table];
    const scaled = columns.flatMap(({ name }, index) => {
      const [scale, match] = [template.scales.find(({ column }) => column === name), mapping?.matches[index]];
      if (!scale) return [];
      const values = mapping && match ? valuesBelow(mapping.source.sheet, mapping.headerRow, match.column) : [];
      return [[name, tableChoices[table]?.scales?.[name] ?? guessScale(values, scale.most)] as const];
    });
    return Object.fromEntries(scaled);
  });
  return { template, mappings, tableChoices, scales };
}

/** The choice with one more column. A heading serves one column, so any other that was given it loses it. */
export function withColumn(choice: TableChoice | undefined, index: number, column: number): TableChoice {
  const others = Object.entries(choice?.columns ?? {}).filter(([, other]) => other === 0 || other !== column);
  return { ...choice, columns: { ...Object.fromEntries(others), [index]: column } };
}
