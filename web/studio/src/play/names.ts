/** How a fight's sides, units and numbers are shown, in step with the replay. */

import type { FightState, Json, Unit } from "turnwright";
import { numberOf } from "../params/numbers.js";

const NAMED_COLOURS = new Map(
  Object.entries({ red: "red", blue: "0", orange: "1", green: "2", pink: "3", yellow: "4", gold: "4", purple: "6" }),
);

/** A side that is named for a colour has it. The others take the rest of the series in turn. */
export function sideColours(sides: string[]): string[] {
  const claims = sides.map((side) =>
    side
      .toLowerCase()
      .split(/\P{L}/u)
      .map((word) => NAMED_COLOURS.get(word))
      .find(Boolean),
  );
  const spare = [..."01234567"].filter((it) => !claims.includes(it) && !(it === "1" && claims.includes("red")));
  return claims.map(
    (claim, at) => `var(--series-${(claims.indexOf(claim) === at && claim) || (spare.shift() ?? "none")})`,
  );
}

/** Units that share a name are told apart by their ids. */
export function unitNames(units: Unit[]): string[] {
  const counts = new Map<string, number>();
  for (const { name } of units) counts.set(name, (counts.get(name) ?? 0) + 1);
  return units.map(({ name }, id) => (counts.get(name) === 1 ? name : `${name} #${id}`));
}

/** A field of the log's header that maps names to text, such as `caps`. */
export function headerMap({ header }: FightState, field: string): Map<string, string> {
  return new Map(Object.entries((header[field] ?? {}) as Record<string, string>));
}

export function headerList({ header }: FightState, field: string): string[] {
  return (header[field] ?? []) as string[];
}

export function approximate(value: Json | undefined): number {
  return typeof value === "number" ? value : numberOf(String(value));
}

/** A fraction is shown to two places. */
export function shown(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(shown).join(", ") || "–";
  const isFraction = typeof value === "string" && /^-?\d+\/\d+$/.test(value);
  return isFraction ? String(Number(approximate(value).toFixed(2))) : String(value ?? "–");
}
