/** The cells of a game's tables, as things that a question can vary. */

import type { Json, ParamOutline, TableAsRead } from "turnwright";
import { quickSession } from "../engine.js";
import type { Project } from "../project.js";

/** Any other can still be typed. */
const MOST_A_TABLE = 1000;

/** No param has this name, so it stands for a cell among them. */
export const CELL = "(cell)";

/** Those that hold numbers. A game with mistakes has none. */
export async function cellsOf(project: Project): Promise<ParamOutline[]> {
  const reply = await quickSession.then((session) => session.send({ do: "tables", ...project })).catch(() => undefined);
  return reply?.tables.flatMap(cellsOfTable) ?? [];
}

function cellsOfTable({ name: table, rows }: TableAsRead): ParamOutline[] {
  const labels = rows.slice(0, MOST_A_TABLE).map(({ key, name }) => key ?? name);
  const isName = (label: Json | undefined) => typeof label === "string" && /^[^.=]+$/.test(label);
  const areNames = labels.every(isName) && new Set(labels).size === labels.length;
  const cells = labels.flatMap((label, at) =>
    Object.entries(rows[at] ?? {}).flatMap(([column, value]): ParamOutline[] => {
      if (typeof value !== "number" && !/^-?\d+\/\d+$/.test(String(value))) return [];
      const name = `${table}.${areNames ? label : `#${at + 1}`}.${column}`;
      // Many columns refuse 0, and nothing here says which.
      const above = Number(value) > 0 ? 0 : undefined;
      return [{ name, kind: "number", value: String(value), above, distinct: false, optional: false }];
    }),
  );
  return cells.slice(0, MOST_A_TABLE);
}
