/** Tells what some files are. */

import { textOf } from "../files/bytes.js";
import { baseName, extensionOf, folderOf, isSpreadsheet } from "../files/paths.js";
import { Refusal } from "../ui/notices.js";
import { fromZip, inside, read, type Entry, type Source } from "./sources.js";

/** Whether a game can read such a file. */
const isReadable = (path: string) => isSpreadsheet(path) || ["txt", "json", "toml"].includes(extensionOf(path));
const RPG_MAKER_DATABASE =
  /^(System|Actors|Classes|Skills|Items|Weapons|Armors|Enemies|Troops|States|CommonEvents)\.json$/;

export type Recognised = { source: Source } & (
  | { kind: "games"; games: string[] }
  | { kind: "rpgmaker"; entries: Entry[] }
  | { kind: "sheets"; entries: Entry[] }
  | { kind: "log"; entry: Entry }
);

export async function recognise(given: Source): Promise<Recognised> {
  const only = given.entries.length === 1 ? given.entries[0] : undefined;
  const source = only && extensionOf(only.path) === "zip" ? await fromZip(only) : given;
  const { entries } = source;

  const games = await gameFiles(entries);
  const database = rpgMakerFiles(entries);
  // A project may hold the game that was imported from it, in a folder of its own.
  if (database.length && games.every(folderOf)) return { source, kind: "rpgmaker", entries: database };
  if (games.length) return { source, kind: "games", games };
  const sheets = entries.filter(({ path }) => isSpreadsheet(path));
  if (sheets.length) return { source, kind: "sheets", entries: sheets };
  if (only && source === given && (await isLog(only))) return { source, kind: "log", entry: only };
  throw new Refusal("open-unknown", { name: source.name ?? entries[0]?.path ?? "" });
}

/** The files beside a game file or below it, by their paths from there. */
export function filesOfGame({ entries }: Source, game: string): Entry[] {
  return inside(entries, folderOf(game)).filter(({ path }) => isReadable(path));
}

/** The TOML files that are games, and that no other extends. A lone one may be a game with mistakes. */
async function gameFiles(entries: Entry[]): Promise<string[]> {
  const candidates = entries.filter(({ path }) => extensionOf(path) === "toml");
  if (candidates.length <= 1) return candidates.map(({ path }) => path);
  const games: string[] = [];
  const extended = new Set<string>();
  for (const entry of candidates) {
    const text = textOf(await read(entry));
    if (/^\s*format\s*=/m.test(text)) games.push(entry.path);
    const bases = /^\s*extends\s*=\s*(\[[^\]]*\]|.*)/m.exec(text)?.[1] ?? "";
    for (const [, base = ""] of bases.matchAll(/["'](?:\.\/)?([^"']+)["']/g)) extended.add(folderOf(entry.path) + base);
  }
  const outermost = games.filter((path) => !extended.has(path));
  return (outermost.length ? outermost : candidates.map(({ path }) => path)).sort();
}

/** The database and the list of plugins, where the importer looks for them. */
function rpgMakerFiles(entries: Entry[]): Entry[] {
  const data = ["", "data/", "www/data/"].find((folder) =>
    inside(entries, folder).some(({ path }) => path === "System.json"),
  );
  if (data === undefined) return [];
  const database = inside(entries, data).filter(({ path }) => RPG_MAKER_DATABASE.test(path));
  const plugins = entries.filter(({ path }) => data && path === data.replace(/data\/$/, "js/plugins.js"));
  return [
    ...database.map((entry) => ({ ...entry, path: `data/${baseName(entry.path)}` })),
    ...plugins.map((entry) => ({ ...entry, path: "js/plugins.js" })),
  ];
}

async function isLog(entry: Entry): Promise<boolean> {
  if (extensionOf(entry.path) === "jsonl") return true;
  return /^\s*\{.*"fingerprint"\s*:/.test(await (await entry.file()).slice(0, 1000).text());
}
