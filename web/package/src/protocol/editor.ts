/** Requests that serve an editor of game files. Lines and columns count from 1, and a column is a code point. */

import type { Exchange, GameFields, Mistake } from "./common.js";

export interface EditorRequests {
  /** What a game declares. A game with mistakes gives what it can. Only the mistakes depend on `set` and `params`. */
  outline: Exchange<GameFields, Outline>;
  /** What `check` finds without running a fight. */
  diagnose: Exchange<GameFields, Diagnosis>;
  /** The game file, and then all that it extends. */
  game_texts: Exchange<GameFields, { texts: GameText[] }>;
  complete: Exchange<GameFields & Cursor, Completions>;
  hover: Exchange<GameFields & Cursor, { word: HoveredWord | null }>;
  /** The game file alone, with the values of `set` as its defaults. */
  set_defaults: Exchange<GameFields & { set: Record<string, string> }, { files: Record<string, Uint8Array> }>;
}

/** A mistake, with the place just after its last character. */
export interface RangedMistake extends Mistake {
  end_line: number | null;
  end_column: number | null;
}

export interface Diagnosis {
  mistakes: RangedMistake[];
  /** Mistakes in a game of format 1 that no fight of it may reach. */
  warnings: RangedMistake[];
  /** Whatever in the files may not have been read as it was meant. */
  notes: string[];
}

export interface Outline extends Diagnosis {
  title: string;
  params: ParamOutline[];
  sides: SideOutline[];
  measures: string[];
  skills: string[];
  /** The stats that are stored numbers. */
  stats: string[];
  tactics: string[];
  /** `ask` is a command with its flags. */
  questions: { name: string; ask: string; about: string | null }[];
  has_dice: boolean;
}

/** A param, or a record's field as `record.field`. A workbook's path is a `table`. */
export interface ParamOutline {
  name: string;
  kind: "whole" | "number" | "flag" | "name" | "list" | "table";
  /** Its default, as `set` takes it. It is empty if there is none, or if it is a table with no file of its own. */
  value: string;
  min?: number;
  max?: number;
  above?: number;
  /** The kind of a list's items. */
  item?: "whole" | "number" | "name";
  /** How many items a list must have. */
  length?: number;
  distinct: boolean;
  /** Whether it may be `none`, or empty. */
  optional: boolean;
  /** The names that it may hold. For a table of units, those that its `key` may. */
  choices?: { value: string; label: string }[];
  /** Its `about`, or else its comment. */
  note?: string;
}

export interface SideOutline {
  name: string;
  /** The param that holds its units, or their keys. */
  lineup: string | null;
  /** How many units it starts with. It is 0 where a mistake hides that. */
  size: number;
  /** The tables that its units are entries of. */
  catalogue: string[];
  has_tactics: boolean;
}

export interface GameText {
  file: string;
  built_in: boolean;
  guessed_encoding: string | null;
  /** It has plain line ends, and no byte-order mark. */
  text: string;
}

export interface Cursor {
  /** One of the game's texts. It is the game file unless given. */
  file?: string;
  line: number;
  column: number;
}

export type WordKind =
  | "key"
  | "setting"
  | "built_in"
  | "keyword"
  | "function"
  | "local"
  | "param"
  | "table"
  | "stat"
  | "var"
  | "measure"
  | "field"
  | "side"
  | "skill"
  | "status"
  | "clock"
  | "tactics"
  | "name";

export interface Word {
  name: string;
  kind: WordKind;
  /** Its type, or a function's params and result. It may be empty. */
  detail: string;
  help: string | null;
  /** A param's default, a label, or the formula that it stands for. */
  value: string | null;
  /** What to write for it, if that is more than its name. */
  insert: string | null;
}

export interface Completions {
  /** Where the word that they replace starts, on the cursor's line. */
  column: number;
  items: Word[];
  /** Whether some were left out, so that more typing needs another request. */
  partial: boolean;
}

export interface HoveredWord extends Word {
  column: number;
  end_column: number;
}
