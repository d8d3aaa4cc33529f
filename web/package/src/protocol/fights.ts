/** Requests that step a fight. A session holds the fight between them. */

import type { Outcome } from "./answers.js";
import type { Exact, Exchange, GameFields, Json } from "./common.js";
import type { Seed, Thinking } from "./questions.js";

/** `narrate` adds `story` to the reply. */
type Step<Fields, Reply> = Exchange<Fields & { narrate?: boolean }, Reply>;

export interface FightRequests {
  start: Step<GameFields & Thinking & { sides?: string[]; seed?: Seed; policy?: string }, FightState>;
  /** `option` is an index in the menu, or a word as in a plan. */
  choose: Step<{ option: number | string }, FightProgress>;
  undo: Step<object, FightState>;
  state: Step<{ side?: string }, FightState>;
  restore: Step<{ log: string }, FightState>;
  hint: Exchange<{ think?: number }, { hint: Hint }>;
  save: Exchange<{ compact?: boolean }, { log: string }>;
}

export interface FightProgress {
  /** In a game with secrets, the side whose view this is. */
  viewer?: string;
  /** What has happened since the last reply. */
  events: FightEvent[];
  story?: { text: string; round: number; routine: boolean }[];
  /** The choice that is due. */
  menu: Menu | null;
  result: Outcome | null;
}

export interface FightState extends FightProgress {
  protocol: number;
  header: Record<string, Json>;
  round: number;
  units: Unit[];
}

/** A line of the log. */
export interface FightEvent {
  event: string;
  [field: string]: Json;
}

export interface Unit {
  name: string;
  side: string;
  alive: boolean;
  hp?: Exact;
  stats: Record<string, Json>;
  statuses: Record<string, Json>;
  /** Whether it lives, but is off the field. */
  waiting: boolean;
  [field: string]: unknown;
}

export interface Menu {
  /** Each has the fields of a `choice` event. */
  options: Record<string, Json>[];
  unavailable: { skill: string; label: string; why: string }[];
}

export interface Hint {
  basis: "solver" | "odds" | "samples";
  /** The index of the best move, or null if none was found to win. */
  option: number | null;
  rounds?: number;
  /** Each option's chance of winning. */
  chances?: number[];
  playouts?: number[];
}
