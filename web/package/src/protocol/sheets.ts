/** Requests that serve an editor of tables. Rows and columns count from 1. A text file's row is its line. */

import type { Exchange, Files, GameFields, Json, Mistake } from "./common.js";

export interface SheetRequests {
  /** Each table as it was read, as `turnwright tables --json` gives it. */
  tables: Exchange<GameFields, { tables: TableAsRead[]; notes: string[] }>;
  /** Where each table stands in its spreadsheet, and which cells are wrong. A game with mistakes gets an answer too. */
  table_layouts: Exchange<{ game: string; files: Files }, TableLayouts>;
  /** Every cell of a spreadsheet. `encoding` is that of a text file. */
  sheets: Exchange<FileFields & { encoding?: string }, RawFile>;
  /** Changes cells of a text file or an xlsx workbook: all of them, or none. */
  edit_cells: Exchange<FileFields & { sheet?: string | null; cells: CellEdit[] }, Edited | { refused: Refusal }>;
}

export interface FileFields {
  /** The path of a spreadsheet among `files`. */
  file: string;
  files: Files;
  /** A game that reads the file. The file is then decoded as the game decodes it, and an edit is checked against it. */
  game?: string;
}

export interface TableAsRead {
  name: string;
  file: string | null;
  sheet: string | null;
  guessed_encoding: string | null;
  columns: { name: string; heading: string | null }[];
  rows: Record<string, Json>[];
  left_out: LeftOut[];
  unlisted: number;
}

export interface LeftOut {
  kind: "row" | "column" | "key";
  /** A row's number, a column's letters, or a key. */
  at: string;
  text: string;
  why: string;
}

export interface TableLayouts {
  /** It is empty if the game file itself can't be read. */
  tables: TableLayout[];
  mistakes: PlacedMistake[];
  notes: string[];
}

export interface PlacedMistake extends Mistake {
  cell: (CellPlace & { file: string }) | null;
}

export interface TableLayout {
  name: string;
  about: string | null;
  columns: DeclaredColumn[];
  /** Its spreadsheet among `files`. A table that is written in a game file, in JSON or in TOML has none. */
  file: string | null;
  sheet: string | null;
  /** It is null if the table has no spreadsheet, or can't be found there. */
  area: { header: number[]; body: number[]; columns: [column: number, index: number][] } | null;
  left_out: LeftOut[];
}

export interface DeclaredColumn {
  name: string;
  about: string | null;
  kind: "number" | "whole" | "flag" | "name" | "skill" | "status" | "formula";
  list: boolean;
  required: boolean;
  default: string | null;
  headers: string[];
  min: string | null;
  max: string | null;
  above: string | null;
  options: string[];
  in: string | null;
}

export interface RawFile {
  sheets: RawSheet[];
  guessed_encoding: string | null;
  read_only: Refusal | null;
}

export interface RawSheet {
  /** It is null in a text file. */
  name: string | null;
  hidden: boolean;
  /** Only those that hold something. */
  cells: RawCell[];
  merges: [top: number, left: number, bottom: number, right: number][];
}

export type CellKind = "text" | "number" | "date" | "error" | "uncalculated";

export type RawCell = [row: number, column: number, text: string, kind: CellKind, formula: string | null];

/** The text is a number if it looks like one, and never a formula. */
export type CellEdit = [row: number, column: number, text: string];

export interface CellPlace {
  sheet: string | null;
  row: number;
  column: number;
}

export interface Edited {
  files: Record<string, Uint8Array>;
  /** The formulas that may depend on the edited cells. They have no result until a spreadsheet next saves the file. */
  uncalculated: CellPlace[];
}

export interface Refusal {
  reason:
    | "format"
    | "encoding"
    | "separator"
    | "formula"
    | "stale_result"
    | "covered"
    | "table_heading"
    | "outside"
    | "too_long"
    | "control_character";
  message: string;
  cell: CellPlace | null;
}
