/** A piece of work as plain data, which is what the browser stores and a shared page holds. */

import type { Files, Project } from "../project.js";

export interface WorkState {
  name: string;
  /** The built-in game that it began as. */
  builtin?: string;
  project: Project;
  /** The params that have been moved, as `--set` takes them. */
  set: Record<string, string>;
  question: QuestionState;
  fight?: FightSetup;
  imported?: ImportReport;
  link?: DiskLink;
}

export interface QuestionState {
  /** Without one, the game is asked a question that suits it. */
  form?: string;
  /** For each form, the fields that the user has changed. */
  fields: Record<string, Record<string, string>>;
}

/** With the game and its values, this gives the fight again. */
export interface FightSetup {
  /** The sides that the user plays. */
  sides: string[];
  /** The other sides' playouts for a choice. With 0 they follow their tactics. */
  think: number;
  seed: number;
  /** The index of each move in its menu. */
  moves: number[];
}

export interface ImportReport {
  leftOut: { kind: string; place: string; what: string }[];
  notes: string[];
}

/** Where the files are on disk. */
export interface DiskLink {
  folder?: FileSystemDirectoryHandle;
  handles: Record<string, FileSystemFileHandle>;
  /** What each file held when it was last read or written. */
  known: Files;
}

/** The link of only these files, if it has any of them. */
export function linkWithin({ folder, handles, known }: DiskLink, files: Files): DiskLink | undefined {
  const within = <T>(all: Record<string, T>) => Object.fromEntries(Object.entries(all).filter(([path]) => files[path]));
  return Object.keys(within(handles)).length ? { folder, handles: within(handles), known: within(known) } : undefined;
}

export function newWork(name: string, project: Project, more: Partial<WorkState> = {}): WorkState {
  return { name, project, set: {}, question: { fields: {} }, ...more };
}
