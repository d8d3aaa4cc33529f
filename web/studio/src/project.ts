import type { Session } from "turnwright";

export type Files = Readonly<Record<string, Uint8Array>>;

export interface Project {
  /** The game file, which is a key of `files`. */
  game: string;
  /** By their paths, with `/` between folders. */
  files: Files;
}

/** In a table, `line` and `column` are the row and column of a cell. All count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
}

export interface PaneProps {
  project: Project;
  /** A worker of its own for quick requests, which the panes share. */
  session: Session;
  /** Takes the new contents of files. */
  onEdit(changed: Record<string, Uint8Array>): void;
  /** A mistake's place to show, when it changes. */
  focus?: Place;
}
