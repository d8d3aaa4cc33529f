/** Questions that search every position, and prove their answers. */

import { t } from "../../i18n.js";
import { flag, type Field, type Form, type Game } from "../form.js";
import { SEED, SIDE, sideFlag, timeLimit, worded } from "./common.js";

const EXACT: Field = { name: "exact", kind: "flag", isExtra: true };

export const ODDS: Form = {
  name: "odds",
  suitsAnyGame: true,
  fields: [
    {
      name: "play",
      kind: "choice",
      options: () => worded("field-play", ["tactics", "best"]),
      initial: (game) => (game.lacksTactics ? "best" : "tactics"),
    },
    { ...SIDE, when: (_, { play }) => play === "best" },
    EXACT,
    timeLimit(30),
  ],
  words: (game, values) => [
    "odds",
    values.play === "best" && ["--best", sideFlag(game, values)],
    values.exact && "--exact",
  ],
};

function aims({ measures }: Game) {
  const both = (measure: string) =>
    ["minimize", "maximize"].map((way) => ({ value: `${way} ${measure}`, label: t(`field-aim.${way}`, { measure }) }));
  return [{ value: "", label: t("field-aim.rounds") }, ...measures.filter((it) => it !== "rounds").flatMap(both)];
}

export const SOLVE: Form = {
  name: "solve",
  fields: [
    SIDE,
    { name: "aim", kind: "choice", options: aims },
    {
      name: "luck",
      kind: "choice",
      when: (game) => game.has_dice,
      options: () => worded("field-luck", ["seed", "best", "worst"]),
    },
    { ...SEED, when: (_, { luck }) => luck === "seed", isExtra: false },
    { name: "worth", kind: "flag", isExtra: true },
    { name: "count", kind: "flag", isExtra: true },
    timeLimit(30),
  ],
  words(game, values) {
    const [, way, measure] = /^(\w+) (.*)$/s.exec(values.aim ?? "") ?? [];
    return [
      ["solve", sideFlag(game, values), flag(`--${way}`, measure)],
      values.luck === "seed" ? flag("--seed", values.seed) : flag("--luck", values.luck),
      [values.worth && "--worth", values.count && "--count"],
    ];
  },
};

export const VERSUS: Form = {
  name: "versus",
  fields: [{ ...EXACT, isExtra: false }, timeLimit(30)],
  lack: (game) => (game.sides.length === 2 ? undefined : "lack-two-sides"),
  words: (_, { exact }) => ["versus", exact && "--exact"],
};
