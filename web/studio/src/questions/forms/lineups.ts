/** Questions that search among line-ups. */

import { flag, type Field, type Form, type Game, type Values, type Words } from "../form.js";
import { SEED, THINK, fights, named, thinking, timeLimit } from "./common.js";

/** The params that hold a side's units. A side may also build its units from a list of a catalogue's keys. */
function lineups({ sides, params, skills }: Game): string[] {
  const hasCatalogue = sides.some(({ catalogue }) => catalogue.length);
  const lists = params.filter(({ kind, choices }) => kind === "list" && choices?.length && hasCatalogue);
  const ofUnits = lists.filter(({ choices = [] }) => !choices.every(({ value }) => skills.includes(value)));
  return [...new Set([...sides.flatMap(({ lineup }) => lineup ?? []), ...ofUnits.map(({ name }) => name)])];
}

/** The other line-ups that are picked from the same units. */
function rivalsOf(game: Game, pick: string | undefined): string[] {
  const pool = (name: string | undefined) => JSON.stringify(game.params.find((param) => param.name === name)?.choices);
  return lineups(game).filter((name) => name !== pick && pool(name) === pool(pick));
}

const PICK: Field = { name: "pick", kind: "choice", options: (game) => named(lineups(game)) };

const LIMITS: Field[] = [
  { name: "size", kind: "text", example: "5", isExtra: true },
  { name: "include", kind: "text", isExtra: true },
  { name: "where", kind: "text", example: "count(members, it.role == healer) == 1", isExtra: true },
  SEED,
  timeLimit(0),
];

function limits({ fights, size, include, where, seed }: Values): Words {
  return [
    flag("-n", fights),
    flag("--size", size),
    flag("--include", include),
    flag("--where", where),
    flag("--seed", seed),
  ];
}

export const TEAMS: Form = {
  name: "teams",
  fields: [
    PICK,
    { name: "top", kind: "number", bounds: { kind: "whole", min: 1, max: 100 }, initial: () => "5" },
    { ...THINK, isExtra: true },
    fights(20_000, 200),
    ...LIMITS,
  ],
  lack: (_, { pick }) => (pick ? undefined : "lack-lineup"),
  words: (game, values) => [
    ["teams", "--pick", values.pick, "--top", values.top, "--precision", "3%"],
    thinking(game, values),
    limits(values),
  ],
};

export const META: Form = {
  name: "meta",
  fields: [
    PICK,
    { name: "rival", kind: "choice", options: (game, { pick }) => named(rivalsOf(game, pick)) },
    fights(50_000, 200),
    { name: "against", kind: "text", isExtra: true },
    ...LIMITS,
  ],
  lack: (_, { rival }) => (rival ? undefined : "lack-lineups"),
  words: (_, values) => [
    ["meta", "--pick", values.pick, "--pick", values.rival, "--precision", "3%"],
    flag("--against", values.against),
    limits(values),
  ],
};
