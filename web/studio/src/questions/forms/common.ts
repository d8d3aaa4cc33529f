/** Fields that many forms have. */

import { t } from "../../i18n.js";
import type { Option } from "../../ui/select.js";
import { flag, type Field, type Game, type Values, type Words } from "../form.js";

/** Options whose labels are the attributes of a message. */
export function worded(id: string, values: string[]): Option[] {
  return values.map((value) => ({ value, label: t(`${id}.${value}`) }));
}

export function named(names: string[]): Option[] {
  return names.map((name) => ({ value: name, label: name }));
}

export function playouts(counts: number[]): Option[] {
  return counts.map((count) => ({
    value: String(count),
    label: t(count ? "think-ahead" : "think-tactics", { count }),
  }));
}

const thinks = ({ think }: Values): boolean => Number(think) > 0;

export const THINK: Field = {
  name: "think",
  kind: "choice",
  options: () => playouts([0, 10, 100, 1000]),
  initial: (game) => (game.lacksTactics ? "100" : "0"),
  resets: ["fights"],
};

/** The first side looks ahead, or else each side that has no tactics. */
export function thinking(game: Game, values: Values): Words {
  if (!thinks(values)) return [];
  const sides = game.lacksTactics ? game.sides.filter((side) => !side.has_tactics) : [];
  return sides.length > 1 || (sides[0] !== game.sides[0] && sides.length)
    ? sides.map(({ name }) => ["--think", `${name}=${values.think}`])
    : flag("--think", values.think);
}

/** A side that looks ahead makes each fight far slower, so there are fewer. */
export function fights(usual: number, thinking: number): Field {
  const initial = (_: Game, values: Values) => String(thinks(values) ? thinking : usual);
  return { name: "fights", kind: "number", bounds: { kind: "whole", min: 1, max: 1e9 }, initial };
}

/** The seed stays the same as a slider moves, so that only the slider changes the answer. */
export const SEED: Field = {
  name: "seed",
  kind: "seed",
  bounds: { kind: "whole", min: 0, max: Number.MAX_SAFE_INTEGER },
  initial: () => "1",
  isExtra: true,
};

/** Short enough to read out. */
export function drawSeed(): number {
  return Math.floor(Math.random() * 1e6);
}

export function timeLimit(seconds: number): Field {
  const options = () =>
    [5, 30, 120, 600, 0].map((it) => ({ value: String(it), label: t("time-limit", { seconds: it }) }));
  return { name: "time", kind: "choice", options, initial: () => String(seconds), isExtra: true };
}

export const SIDE: Field = {
  name: "side",
  kind: "choice",
  options: (game) => named(game.sides.map(({ name }) => name)),
};

/** The first side needs no flag. */
export function sideFlag(game: Game, { side }: Values): Words {
  return side === game.sides[0]?.name ? [] : flag("--side", side);
}
