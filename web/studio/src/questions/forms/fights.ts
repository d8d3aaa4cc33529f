/** Questions that play fights. */

import { t } from "../../i18n.js";
import { flag, type Form, type Game } from "../form.js";
import { SEED, THINK, fights, named, thinking, timeLimit } from "./common.js";

const drawable = (game: Game) => game.sides.filter(({ catalogue }) => catalogue.length);

export const SIM: Form = {
  name: "sim",
  suitsAnyGame: true,
  fields: [
    THINK,
    fights(2000, 50),
    {
      name: "draw",
      kind: "choice",
      when: (game) => drawable(game).length > 0,
      options: (game) => [
        { value: "", label: t("field-draw.nobody") },
        ...named(drawable(game).map(({ name }) => name)),
      ],
      isExtra: true,
    },
    SEED,
    timeLimit(0),
  ],
  words: (game, values) => [
    ["sim", "-n", values.fights],
    values.draw && ["--draw", values.draw, "--each", "1"],
    thinking(game, values),
    flag("--seed", values.seed),
  ],
};

export const RUN: Form = {
  name: "run",
  suitsAnyGame: true,
  fields: [THINK, { ...SEED, isExtra: false }, timeLimit(30)],
  words: (game, values) => ["run", thinking(game, values), flag("--seed", values.seed)],
};

export const SAVED: Form = {
  name: "report",
  fields: [
    {
      name: "only",
      kind: "choice",
      when: (game) => game.questions.length > 0,
      options: ({ questions }) => [
        ...questions.map(({ name }) => ({ value: name, label: name })),
        { value: "", label: t("field-only.all", { count: questions.length }) },
      ],
    },
    SEED,
    timeLimit(0),
  ],
  lack: (game) => (game.questions.length ? undefined : "lack-questions"),
  words: ({ questions }, { only, seed }) => [
    "report",
    only && ["--only", String(questions.findIndex(({ name }) => name === only) + 1)],
    flag("--seed", seed),
  ],
};
