/** Questions that search among line-ups. */

import { flag, type Field, type Form, type Game, type Values, type Words } from "../form.js";
import { SEED, THINK, fights, named, thinking, timeLimit } from "./common.js";

/** The params that hold a side's units, and any other list of the same units. */
function lineups({ sides, params }: Game): string[] {
  const own = sides.flatMap(({ lineup }) => lineup ?? []);
  const pools = params
    .filter(({ name, choices }) => own.includes(name) && choices)
    .map((it) => JSON.stringify(it.choices));
  const alike = params.filter(({ kind, choices }) => kind === "list" && pools.includes(JSON.stringify(choices)));
  return [...new Set([...own, ...alike.map(({ name }) => name)])];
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
    { name: "rival", kind: "choice", options: (game, { pick }) => named(lineups(game).filter((it) => it !== pick)) },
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
