import type { Form, Game } from "../form.js";
import { RUN, SAVED, SIM } from "./fights.js";
import { META, TEAMS } from "./lineups.js";
import { ODDS, SOLVE, VERSUS } from "./searches.js";
import { COMPARE, SWEEP, TUNE } from "./variations.js";

export const FORMS: Form[] = [SIM, RUN, SWEEP, TUNE, COMPARE, TEAMS, META, ODDS, SOLVE, VERSUS, SAVED];

/** Until the user chooses, a game with dice is asked for its win rate. One without has only one fight to show. */
export function formFor(name: string | undefined, game: Game): Form {
  return FORMS.find((form) => form.name === name) ?? (game.has_dice ? SIM : RUN);
}
