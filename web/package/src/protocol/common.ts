/** What all requests and replies share. */

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** An exact number: a JSON number if that holds it, or else text such as `"5/12"`. */
export type Exact = number | string;

export type Language = "en" | "zh";

/** Files by their paths, with `/` between folders. */
export type Files = Readonly<Record<string, string | Uint8Array>>;

export interface GameFields {
  /** The path of a game file among `files`, or the name of a built-in game. */
  game?: string;
  /** The text of a game file, in place of `game`. */
  text?: string;
  /** The only files that the request can read. */
  files?: Files;
  params?: Record<string, Json>;
  /** Params and cells as text, as `--set` takes them. They are set after `params`. */
  set?: Record<string, string>;
}

/** Budgets for one request. They can lower those of the engine, but not raise them. */
export interface Limits {
  /** In seconds. */
  max_time?: number;
  /** In bytes. */
  max_memory?: number;
  max_steps?: number;
  max_positions?: number;
}

/** A mistake in a game. In a table, `line` and `column` are the row and column of a cell. All count from 1. */
export interface Mistake {
  message: string;
  help: string | null;
  file: string | null;
  line: number | null;
  column: number | null;
}

export interface Failure {
  kind: "bad_input" | "budget" | "rejected" | "internal";
  message: string;
  /** Remedies by name, such as `raise_time`. */
  advice: string[];
  mistakes?: Mistake[];
  budget?: "steps" | "memory" | "time" | "positions" | "size" | "cancelled";
  /** The line at which a log was rejected. */
  line?: number;
}

/** How far long work has come. */
export interface Progress {
  /** What is counted, such as `fights` or `positions`. */
  what: string;
  done: number;
  total: number | null;
  note: string;
}

/** One kind of request, and its reply. */
export interface Exchange<Fields, Reply> {
  fields: Fields;
  reply: Reply;
}
