import { quickSession } from "../engine.js";
import { folderOf } from "../files/paths.js";
import type { WorkState } from "./state.js";

/** Those of `paths` that the game may read: it names them in its rules, in what they extend, or in a param's value. */
export async function namedFiles({ project, set }: WorkState, paths: string[]): Promise<string[]> {
  const { texts } = await (await quickSession).send({ do: "game_texts", ...project });
  const sources = [...texts, { file: project.game, text: Object.values(set).join("\n") }];
  return paths.filter((path) => sources.some(({ file, text }) => path === file || names(text, pathFrom(file, path))));
}

/** The path as a game file would write it. */
function pathFrom(file: string, path: string): string {
  let [folder, up] = [folderOf(file), ""];
  while (!path.startsWith(folder)) [folder, up] = [folderOf(folder.slice(0, -1)), `${up}../`];
  return up + path.slice(folder.length);
}

/** A comment names nothing, and neither does the end of a longer path. */
function names(text: string, path: string): boolean {
  const plain = (text: string): string => text.normalize().toLowerCase().replace(/\\+/g, "/");
  const parts = plain(text.replace(/^[ \t]*#.*/gm, "")).split(plain(path));
  return parts.slice(0, -1).some((before) => /(^|["'\s=,])(\.\/)?$/.test(before));
}
