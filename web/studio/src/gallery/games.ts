/** The built-in games, each with a quick first question. Their names and sentences are the messages `game-NAME`. */

import type { IconName } from "../ui/icon.js";

export interface Example {
  name: string;
  icon: IconName;
  form: string;
  fields?: Record<string, string>;
}

export const SHELVES: { name: string; games: Example[] }[] = [
  {
    name: "games",
    games: [
      { name: "jrpg", icon: "sword", form: "sim", fields: { fights: "200" } },
      { name: "collector", icon: "star", form: "sim", fields: { fights: "200" } },
      { name: "deck", icon: "cards", form: "sim" },
      { name: "rpgmaker", icon: "map", form: "run" },
      { name: "party", icon: "people", form: "run" },
      { name: "duel", icon: "flame", form: "run" },
    ],
  },
  {
    name: "dice",
    games: [
      { name: "ogre", icon: "dice", form: "odds" },
      { name: "risk", icon: "flag", form: "sweep", fields: { vary: "attackers", to: "10", method: "odds" } },
      { name: "pig", icon: "coin", form: "sim" },
      { name: "knights", icon: "shield", form: "versus" },
      { name: "standoff", icon: "bolt", form: "versus" },
      { name: "patrons", icon: "split", form: "odds" },
    ],
  },
  {
    name: "puzzles",
    games: [
      { name: "boss", icon: "crown", form: "solve" },
      { name: "wizard", icon: "wand", form: "solve", fields: { aim: "minimize mana_spent" } },
      { name: "shop", icon: "bag", form: "solve", fields: { aim: "minimize gold" } },
      { name: "ring", icon: "target", form: "solve" },
      { name: "immune", icon: "layers", form: "run" },
      { name: "encounters", icon: "eye", form: "run" },
    ],
  },
];

export function exampleNamed(name: string | undefined): Example | undefined {
  return SHELVES.flatMap(({ games }) => games).find((game) => game.name === name);
}
