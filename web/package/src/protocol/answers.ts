/** The main fields of each answer. The manual's page for each command gives the rest. */

import type { Exact, Failure } from "./common.js";

export interface Answer {
  /** Whether a budget or a stop cut it short. */
  partial?: boolean;
  stopped?: Failure["budget"];
  /** The seed that gives it again, if anything was random. */
  seed?: Exact;
  [field: string]: unknown;
}

type BySide<T> = Record<string, T>;

export type Interval = [low: number, high: number];

/** How one fight ended. */
export interface Outcome extends Answer {
  winner: string | null;
  reason: string;
  rounds: Exact;
  measures: Record<string, Exact>;
}

export interface Solution extends Answer {
  status: string;
  rounds?: Exact | null;
}

export interface Odds extends Answer {
  win: BySide<Exact>;
  draw: Exact;
}

export interface Versus extends Answer {
  /** The first side's expected score under best play by both. */
  value: Exact;
  error: Exact;
  opening: BySide<Record<string, Exact>>;
}

export interface Simulation extends Answer {
  fights: number;
  win: BySide<number>;
  interval: BySide<Interval>;
  draw: number;
  mean: Record<string, number | null>;
}

export interface Sweep extends Answer {
  axes: { name: string; values: unknown[] }[];
  columns: string[];
  points: { at: Record<string, unknown>; figures: Record<string, unknown>; result: Answer | null }[];
}

interface Team {
  members: string[];
  names: string[];
}

export interface Teams extends Answer {
  /** The best is first. */
  teams: (Team & { win: number; interval: Interval; fights: number })[];
}

export interface Meta extends Answer {
  mix: (Team & { share: number })[];
  exploitability: number | null;
}
