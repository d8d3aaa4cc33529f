/** A question's form as data, and how its fields become a command line. */

import type { Outline, ParamOutline } from "turnwright";
import type { Bounds } from "../params/numbers.js";
import type { Option } from "../ui/select.js";

export interface Game extends Outline {
  /** Whether a side has turned out to have choices to make, and no tactics for them. */
  lacksTactics: boolean;
  /** They are read only once a form wants them. */
  cells?: ParamOutline[];
}

/** Each field's text. A flag is `"true"` or empty. */
export type Values = Record<string, string>;

/** It sees the values of the fields that come before its own. */
type Given<T> = (game: Game, values: Values) => T;

export type Field = {
  /** Its label is the message `field-NAME`. */
  name: string;
  /** By default it is empty, or the first option. */
  initial?: Given<string | undefined>;
  /** Whether the form has it. */
  when?: Given<boolean>;
  /** Whether it is shown only with the other options. */
  isExtra?: boolean;
  /** The fields whose defaults depend on it. */
  resets?: string[];
} & (
  | { kind: "choice"; options: Given<Option[]> }
  | { kind: "number" | "seed"; bounds: Bounds }
  | { kind: "text"; example?: string; suggestions?: Given<string[]> }
  | { kind: "flag" }
);

/** Words of a command. Those that are false or missing are left out. */
export type Words = (string | false | undefined | Words)[];

export interface Form {
  /** Its title is the message `form-NAME`. */
  name: string;
  fields: Field[];
  /** Whether its defaults need nothing from the outline. */
  suitsAnyGame?: boolean;
  /** The message that says why the question can't be asked yet, if it can't. */
  lack?: Given<string | undefined>;
  words: Given<Words>;
}

export interface Filled {
  form: Form;
  /** Those that apply. */
  fields: Field[];
  values: Values;
  /** There is a line or a lack. */
  line?: string;
  lack?: string;
}

/** A field that the user has not changed has the default that suits the game. */
export function fill(form: Form, game: Game, entered: Values): Filled {
  const [fields, values]: [Field[], Values] = [[], {}];
  for (const field of form.fields) {
    if (field.when && !field.when(game, values)) continue;
    const options = field.kind === "choice" ? field.options(game, values).map(({ value }) => value) : undefined;
    if (options?.length === 0) continue;
    // The game may have lost what was chosen.
    const fits = (value: string | undefined) => value !== undefined && (options?.includes(value) ?? true);
    values[field.name] = [entered[field.name], field.initial?.(game, values)].find(fits) ?? options?.[0] ?? "";
    fields.push(field);
  }
  const lack = form.lack?.(game, values);
  return { form, fields, values, lack, line: lack ? undefined : lineOf(form.words(game, values)) };
}

export function lineOf(words: Words): string {
  const quoted = (word: string) =>
    /^[\p{L}\p{N}_=.,:/@%+-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  const parts = words.map((word) => (Array.isArray(word) ? lineOf(word) : word && quoted(word)));
  return parts.filter(Boolean).join(" ");
}

/** A flag with its value, or nothing if there is no value. */
export function flag(name: string, value: string | undefined): Words {
  return value ? [name, value] : [];
}
