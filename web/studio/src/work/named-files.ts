import { quickSession } from "../engine.js";
import { baseName } from "../files/paths.js";
import type { WorkState } from "./state.js";

/** Those of `paths` that the game may read: it names them in its rules, in what they extend, or in a param's value. */
export async function namedFiles({ project, set }: WorkState, paths: string[]): Promise<string[]> {
  const { texts } = await (await quickSession).send({ do: "game_texts", ...project });
  const plain = (text: string): string => text.normalize().toLowerCase();
  const words = plain([project.game, ...texts.map(({ text }) => text), ...Object.values(set)].join("\n"));
  return paths.filter((path) => words.includes(plain(baseName(path))));
}
