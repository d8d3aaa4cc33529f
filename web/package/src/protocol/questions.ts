/** Questions. Each has the options of the command with the same name. */

import type * as Answers from "./answers.js";
import type { Exact, Exchange, GameFields, Json } from "./common.js";

/** A whole number of 64 bits. */
export type Seed = number | bigint | string;

type Names = string | string[];

/** The values of an axis, as a list or as text such as `"1..9:2"`. */
type Axes = Record<string, Json[] | string>;

/** A question for each variant of a game, as an object or as text such as `"odds --best"`. */
type Ask = string | { do: "run" | "solve" | "odds" | "versus" | "sim"; [option: string]: Json };

interface Start {
  /** The sides that are chosen for, in place of their tactics. */
  sides?: Names;
  without?: Names;
  seed?: Seed;
  /** The text of a log, in whose fight to begin. */
  from_log?: string;
  from_round?: number;
}

interface Aim {
  minimize?: string;
  maximize?: string;
}

export interface Thinking extends Aim {
  /** The playouts for a choice: one number, or one for each side. */
  think?: number | Record<string, number>;
}

interface Draw {
  /** The sides whose units are drawn, each with its size or null. */
  draw?: Record<string, number | null>;
  pool?: Json;
  each?: number;
}

interface Size {
  fights?: number;
  precision?: number;
}

interface Policies {
  /** The text of a policy to follow. */
  policy?: string;
  /** Adds `policy` to the reply. */
  keep_policy?: boolean;
}

interface Logged {
  /** Adds `log` to the reply. */
  record?: "full" | "compact";
}

interface Picking extends Size {
  pick: Names;
  size?: number;
  pool?: Json;
  include?: Json;
  where?: string;
  orders?: boolean;
  top?: number;
  seed?: Seed;
}

type Batch = Start & Thinking & Draw & Size & { first_fight?: number; policy?: string; breakdown?: boolean };
type Search = Start & { plain?: boolean };

export interface Answered<Answer> {
  /** The JSON of the command. */
  answer: Answer;
  /** Remarks for people. */
  notes: string[];
  html?: string;
  log?: string;
  policy?: string;
}

/** `html` adds the answer's page to the reply. */
type Question<Options, Answer> = Exchange<GameFields & { html?: boolean } & Options, Answered<Answer>>;

export interface QuestionRequests {
  run: Question<
    Start & Thinking & Draw & Logged & { plan?: Json; policy?: string; fight?: number; explain?: boolean },
    Answers.Outcome
  >;
  solve: Question<
    Search &
      Aim & {
        then_minimize?: string;
        then_maximize?: string;
        goal?: string;
        count?: boolean;
        exhaustive?: boolean;
        luck?: "best" | "worst";
        worth?: boolean;
        keep_policy?: boolean;
      },
    Answers.Solution
  >;
  odds: Question<
    Search & Aim & Policies & { exact?: boolean; best?: boolean; measures?: Names; distributions?: boolean },
    Answers.Odds
  >;
  versus: Question<Search & Policies & { exact?: boolean }, Answers.Versus>;
  sim: Question<Batch, Answers.Simulation>;
  compare: Question<Batch & { after: GameFields; over?: Axes; show?: string }, Answers.Answer>;
  sweep: Question<
    { over?: Axes; matchups?: Json[]; ask?: Ask; think?: number[]; show?: Names; seed?: Seed },
    Answers.Sweep
  >;
  tune: Question<
    {
      over: Axes;
      ask?: Ask;
      seed?: Seed;
      first?: string;
      last?: string;
      closest?: Record<string, Exact>;
      within?: Record<string, Exact>;
      exhaustive?: boolean;
      rows?: Json;
      pick?: string;
    },
    Answers.Answer
  >;
  weights: Question<
    Thinking & Size & { step?: Record<string, Exact | null>; side?: string; show?: string; seed?: Seed },
    Answers.Answer
  >;
  levels: Question<Aim & { side?: string; think?: number[]; fights?: number; seed?: Seed }, Answers.Answer>;
  teams: Question<Picking & Thinking & { sides?: Names }, Answers.Teams>;
  meta: Question<Picking & { against?: Json }, Answers.Meta>;
  report: Question<{ only?: Names; seed?: Seed }, Answers.Answer>;
  check: Question<{ seed?: Seed }, Answers.Answer>;
  verify: Question<
    { logs: string[]; seed?: Seed; seeds?: Seed[]; sides?: Names; without?: Names; fight?: number },
    Answers.Answer
  >;
  replay: Question<{ log: string }, Answers.Outcome>;
  judge: Question<{ input?: string; seed?: Seed }, { output: string }>;
  /** A question in the words of the command, without its game, such as `"sim -n 5000 --set hp=40"`. */
  command: Exchange<
    Pick<GameFields, "files" | "set"> & Logged & Policies & { game: string; line: string; html?: boolean },
    Answered<Answers.Answer> & { headline: string; command: string }
  >;
}
