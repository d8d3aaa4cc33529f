/** The types of the JSON protocol. Later releases may add fields to any reply. */

import type { Language, Limits } from "./common.js";
import type { EditorRequests } from "./editor.js";
import type { FightRequests } from "./fights.js";
import type { ProjectRequests } from "./projects.js";
import type { QuestionRequests } from "./questions.js";
import type { SheetRequests } from "./sheets.js";

export type { Answer, Interval, Meta, Odds, Outcome, Simulation, Solution, Sweep, Teams, Versus } from "./answers.js";
export type { Exact, Failure, Files, GameFields, Json, Language, Limits, Mistake, Progress } from "./common.js";
export type {
  Completions,
  Diagnosis,
  GameText,
  HoveredWord,
  Outline,
  ParamOutline,
  RangedMistake,
  SideOutline,
  Word,
  WordKind,
} from "./editor.js";
export type { FightEvent, FightProgress, FightState, Hint, Menu, Unit } from "./fights.js";
export type { Builtin, Imported, Project } from "./projects.js";
export type { Answered, Seed } from "./questions.js";
export type {
  CellEdit,
  CellKind,
  CellPlace,
  DeclaredColumn,
  Edited,
  LeftOut,
  PlacedMistake,
  RawCell,
  RawFile,
  RawSheet,
  Refusal,
  TableAsRead,
  TableLayout,
  TableLayouts,
} from "./sheets.js";

type Stateless = QuestionRequests & ProjectRequests & EditorRequests & SheetRequests;
type Requests = Stateless & FightRequests;

/** The `do` of a request. */
export type Verb = keyof Requests;
/** That of a request which needs no fight under way. */
export type StatelessVerb = keyof Stateless;

export type Request<V extends Verb = Verb> = { do: V; lang?: Language } & Requests[V]["fields"] & Budgeted<V>;
type Budgeted<V> = V extends StatelessVerb ? { limits?: Limits } : object;
export type Reply<V extends Verb> = Requests[V]["reply"];
