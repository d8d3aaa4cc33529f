/** Questions that vary a param, or a cell of a table. */

import type { ParamOutline } from "turnwright";
import { t } from "../../i18n.js";
import { isNumeric, numberOf, sliderRange, sweepRange, tidy, type Range } from "../../params/numbers.js";
import { CELL } from "../cells.js";
import { flag, lineOf, type Field, type Form, type Game, type Values, type Words } from "../form.js";
import { SEED, SIDE, THINK, fights, named, thinking, timeLimit, worded } from "./common.js";

const MOST_CHOICES = 30;

function valuesOf({ kind, choices = [] }: ParamOutline): string[] {
  if (kind === "flag") return ["false", "true"];
  return kind === "name" && choices.length <= MOST_CHOICES ? choices.map(({ value }) => value) : [];
}

const canVary = (param: ParamOutline): boolean => isNumeric(param) || valuesOf(param).length > 1;
const paramNamed = ({ params, cells = [] }: Game, name: string | undefined) =>
  params.find((param) => param.name === name) ?? cells.find((cell) => cell.name === name);
const varied = ({ vary, cell }: Values) => (vary === CELL ? cell : vary);
const lack = (_: Game, values: Values) => (varied(values) ? undefined : "lack-cell");

/** A number that is large enough to be an amount, and not a count of units, makes the best first question. */
function mostTelling(params: ParamOutline[] = []): string | undefined {
  const numbers = params.filter(isNumeric);
  const isAmount = ({ value, max = Infinity }: ParamOutline) => numberOf(value) >= 10 && max > 100;
  return (numbers.find(isAmount) ?? numbers.find(({ kind }) => kind === "number") ?? numbers[0])?.name;
}

/** The param or cell to vary. */
function subject(fits: (param: ParamOutline) => boolean): Field[] {
  const options = (game: Game) => [
    ...named(game.params.filter(fits).map(({ name }) => name)),
    { value: CELL, label: t("field-vary.cell") },
  ];
  const resets = ["from", "to", "step", "becomes"];
  return [
    { name: "vary", kind: "choice", options, initial: ({ params }) => mostTelling(params), resets },
    {
      name: "cell",
      kind: "text",
      example: "monsters.dragon.hp",
      suggestions: ({ cells = [] }) => cells.map(({ name }) => name),
      initial: ({ cells }) => mostTelling(cells),
      when: (_, { vary }) => vary === CELL,
      resets,
    },
  ];
}

function range(rangeOf: (param: ParamOutline) => Range): Field[] {
  return (["from", "to", "step"] as const).map((name) => ({
    name,
    kind: "number",
    bounds: name === "step" ? { kind: "number", above: 0 } : { kind: "number" },
    when(game, { vary }) {
      const param = paramNamed(game, vary);
      return !param || isNumeric(param);
    },
    initial(game, values) {
      const param = paramNamed(game, varied(values));
      return tidy((param ? rangeOf(param) : { from: 10, to: 100, step: 10 })[name]);
    },
  }));
}

function axis(game: Game, values: Values): Words {
  const { vary, from, to, step } = values;
  const param = paramNamed(game, vary);
  return ["--over", `${varied(values)}=${param && !isNumeric(param) ? valuesOf(param) : `${from}..${to}:${step}`}`];
}

function secondAxis(game: Game, { second }: Values): Words {
  const param = paramNamed(game, second);
  if (!param) return [];
  if (!isNumeric(param)) return ["--over", `${second}=${valuesOf(param)}`];
  const { from, to, step } = sweepRange(param);
  return ["--over", `${second}=${from}..${to}:${step}`];
}

/** How each value is judged. */
function method(methods: string[], usualFights: number): Field[] {
  const bySim = (_: Game, { method }: Values): boolean => method === "sim";
  return [
    { name: "method", kind: "choice", options: () => worded("field-method", methods), isExtra: true },
    { ...THINK, when: bySim, isExtra: true },
    { ...fights(usualFights, 20), when: bySim, isExtra: true },
    { ...SEED, when: (game, { method }) => method === "sim" || (method === "solve" && game.has_dice) },
  ];
}

function asking(game: Game, values: Values): Words {
  const { method, fights, seed } = values;
  const ask = [method, flag("-n", fights), thinking(game, values), method === "odds" && game.lacksTactics && "--best"];
  return ["--ask", lineOf(ask), flag("--seed", seed)];
}

export const SWEEP: Form = {
  name: "sweep",
  fields: [
    ...subject(canVary),
    ...range(sweepRange),
    {
      name: "second",
      kind: "choice",
      options: (game, { vary }) => [
        { value: "", label: t("field-second.nothing") },
        ...named(game.params.filter((param) => canVary(param) && param.name !== vary).map(({ name }) => name)),
      ],
      isExtra: true,
    },
    ...method(["sim", "odds", "solve"], 500),
    timeLimit(0),
  ],
  lack,
  words: (game, values) => ["sweep", axis(game, values), secondAxis(game, values), asking(game, values)],
};

export const TUNE: Form = {
  name: "tune",
  fields: [
    ...subject(isNumeric),
    ...range(sliderRange).map((field) => ({ ...field, isExtra: field.name === "step" })),
    { ...SIDE, name: "winner" },
    { name: "target", kind: "number", bounds: { kind: "number", min: 0, max: 100 }, initial: () => "60" },
    ...method(["sim", "odds"], 1000),
    timeLimit(0),
  ],
  lack,
  words: (game, values) => [
    ["tune", axis(game, values)],
    ["--closest", `win.${values.winner}=${values.target?.replace("%", "")}%`],
    asking(game, values),
  ],
};

/** A tenth more, or the next choice. */
function changed(param: ParamOutline): string | undefined {
  if (!isNumeric(param)) return valuesOf(param).find((value) => value !== param.value) ?? param.value;
  const [usual, { step, from }] = [numberOf(param.value) || 0, sliderRange(param)];
  const change = Math.max(Math.round(Math.abs(usual) / 10 / step), 1) * step;
  return tidy(usual + change <= (param.max ?? Infinity) ? usual + change : Math.max(usual - change, from));
}

export const COMPARE: Form = {
  name: "compare",
  fields: [
    ...subject(({ kind }) => kind !== "table"),
    {
      name: "becomes",
      kind: "text",
      initial(game, values) {
        const param = paramNamed(game, varied(values));
        return param && changed(param);
      },
    },
    { ...THINK, isExtra: true },
    fights(2000, 50),
    SEED,
    timeLimit(0),
  ],
  lack: (game, values) => lack(game, values) ?? (values.becomes ? undefined : "lack-value"),
  words: (game, values) => [
    ["compare", "--with", `${varied(values)}=${values.becomes}`, "-n", values.fights],
    thinking(game, values),
    flag("--seed", values.seed),
  ],
};
