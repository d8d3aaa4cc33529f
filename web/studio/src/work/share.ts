/** A copy of this page that holds a work. */

import { fromBase64, toBase64 } from "../files/bytes.js";
import type { Files } from "../project.js";
import { namedFiles } from "./named-files.js";
import type { WorkState } from "./state.js";

type Packed = Omit<WorkState, "project" | "link" | "fight"> & { game: string; files: Record<string, string> };

/** A game's folder may hold other files, which are not to be given away. */
export async function filesToShare(state: WorkState): Promise<Files> {
  const named = await namedFiles(state, Object.keys(state.project.files));
  return Object.fromEntries(Object.entries(state.project.files).filter(([path]) => named.includes(path)));
}

export function sharedPage({ name, builtin, project, set, question }: WorkState, shared: Files): string {
  const files = mapValues(shared, toBase64);
  const packed: Packed = { name, builtin, set, question, game: project.game, files };

  // Only what page.html marks is copied. The rest was added by the editor, or by an extension of the browser.
  const page = document.implementation.createHTMLDocument();
  for (const part of ["head", "body"] as const) {
    const own = document[part].querySelectorAll(":scope > [data-page]");
    page[part].replaceChildren(...Array.from(own, (element) => page.importNode(element, element.id !== "studio")));
  }
  page.documentElement.lang = document.documentElement.lang;
  // With no `<`, no name can end the element.
  page.getElementById("shared")!.textContent = JSON.stringify(packed).replaceAll("<", "\\u003c");
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}

/** The work that this page was shared with. */
export function sharedWork(): WorkState | undefined {
  const packed: Packed | null = JSON.parse(document.getElementById("shared")?.textContent ?? "null");
  if (!packed) return undefined;
  const { game, files, ...rest } = packed;
  return { ...rest, project: { game, files: mapValues(files, fromBase64) } };
}

function mapValues<From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
