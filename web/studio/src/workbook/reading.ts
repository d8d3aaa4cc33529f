/** What the engine makes of a plan. */

import type { Session, TableAsRead, TableLayouts } from "turnwright";
import type { Files, Project } from "../project.js";
import { gamePath, gameText, type Writing } from "./game-file.js";
import { isComplete } from "./guess.js";
import { pick, type Picked } from "./lineups.js";
import type { Choices, Plan } from "./plan.js";

export interface Reading {
  plan: Plan;
  project: Project;
  layouts: TableLayouts;
  /** Each table that could be read. */
  tables: (TableAsRead | undefined)[];
  picks: (Picked | undefined)[];
}

export async function read(
  session: Session,
  plan: Plan,
  allFiles: Files,
  encodings: Writing["encodings"],
  chosen: Choices["lineups"],
): Promise<Reading> {
  const { template, mappings } = plan;
  const paths = mappings.flatMap((mapping) => mapping?.source.path ?? []);
  const game = gamePath(paths);
  const used = Object.fromEntries(Object.entries(allFiles).filter(([path]) => paths.includes(path)));
  const project = (writing: Partial<Writing>): Project => {
    const text = gameText(plan, { game, encodings, ...writing });
    return { game, files: { [game]: new TextEncoder().encode(text), ...used } };
  };

  // Each is read on its own, so that a wrong cell of one doesn't hide the others. The layouts give that cell.
  const tables = await Promise.all(
    template.tables.map(async (table, only) => {
      const mapping = mappings[only];
      if (!mapping || !isComplete(mapping, table)) return undefined;
      const reply = await session.send({ do: "tables", ...project({ only }) }).catch(() => undefined);
      return reply?.tables[only];
    }),
  );
  // Only a sheet that tables share is looked at again, to tell their rows apart.
  const isShared = new Set(mappings.map((mapping) => mapping?.source)).size < mappings.length;
  const draft = isShared ? await session.send({ do: "table_layouts", ...project({}) }) : undefined;
  const picks = template.lineups.map((lineup, index) => {
    const [table, rows] = [tables[lineup.table], draft?.tables[lineup.table]?.area?.body ?? []];
    return table && pick(plan, lineup, table, rows, chosen[index]);
  });
  const whole = project({ picks });
  return { plan, project: whole, layouts: await session.send({ do: "table_layouts", ...whole }), tables, picks };
}

/** The mistakes in the cells of one table's sheet. */
export function mistakesIn({ plan, layouts }: Reading, table: number) {
  const source = plan.mappings[table]?.source;
  return layouts.mistakes.filter(({ cell }) => source && cell?.file === source.path && cell.sheet === source.raw.name);
}

/** Whether a table needs the user's attention. */
export const isAmiss = (reading: Reading, table: number) =>
  reading.plan.mappings[table] !== undefined &&
  (!reading.tables[table]?.rows.length || mistakesIn(reading, table).length > 0);
