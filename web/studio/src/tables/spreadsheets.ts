/** The spreadsheets among some files, as the engine reads them. */

import type { RawFile, RawSheet, Session, TableLayouts } from "turnwright";
import { failureOf } from "../failure.js";
import type { Files } from "../project.js";
import { Sheet } from "./sheet.js";

export type Spreadsheet = { path: string } & ({ raw: RawFile; error?: undefined } | { raw?: undefined; error: string });

interface Reading {
  files: Files;
  game?: string;
  encoding?: string | undefined;
}

/** An edit changes one file, so the others are not read again. */
const known = new WeakMap<Uint8Array, { by: unknown; spreadsheet: Spreadsheet }>();

export async function readSpreadsheet(session: Session, path: string, reading: Reading): Promise<Spreadsheet> {
  const { files, game, encoding } = reading;
  const [bytes = new Uint8Array(), by] = [files[path], game === undefined ? encoding : files[game]];
  const cached = known.get(bytes);
  if (cached && cached.by === by && cached.spreadsheet.path === path) return cached.spreadsheet;
  try {
    const raw = await session.send({
      do: "sheets",
      file: path,
      files,
      ...(game && { game }),
      ...(encoding && { encoding }),
    });
    known.set(bytes, { by, spreadsheet: { path, raw } });
    return { path, raw };
  } catch (error) {
    return { path, error: failureOf(error).message };
  }
}

/** A sheet with the tables and the mistakes that stand on it. */
export function markedSheet(path: string, raw: RawSheet, { tables, mistakes }: TableLayouts): Sheet {
  const isHere = (it: { file: string | null; sheet: string | null } | null) =>
    it?.file === path && it.sheet === raw.name;
  return new Sheet(
    raw,
    tables.filter(isHere),
    mistakes.filter(({ cell }) => isHere(cell)),
  );
}
