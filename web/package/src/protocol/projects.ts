/** Requests that give a game's files, or show a log. */

import type { Exchange, Files, Json, Failure } from "./common.js";

export interface ProjectRequests {
  /** The built-in games. */
  list: Exchange<object, { games: Builtin[]; turn_orders: Builtin[] }>;
  /** The files of a built-in game, to start from. */
  new: Exchange<{ from: string }, Project>;
  /** Imports an RPG Maker project whose files are `files`. Those of an earlier import are `into`. */
  import: Exchange<{ files: Files; into?: Files }, Imported>;
  /** The replay page of a full log, with the reason if the log does not verify. */
  view: Exchange<{ log: string }, { html: string; objection: Failure | null }>;
}

export interface Builtin {
  name: string;
  title: string;
}

export interface Project {
  /** The path of the game file among `files`. */
  game: string;
  files: Record<string, Uint8Array>;
}

/** After an earlier import, `files` has only those that are new or have changed. */
export interface Imported extends Project {
  title: string;
  /** What the game doesn't have. */
  left_out: Json[];
  notes: string[];
}
