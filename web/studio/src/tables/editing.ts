/** Edits of spreadsheets, one after another, with undo. */

import { signal } from "@preact/signals";
import type { CellEdit, Session } from "turnwright";
import { failureOf } from "../failure.js";
import { sameBytes } from "../files/bytes.js";
import { t } from "../i18n.js";
import type { Project } from "../project.js";
import { address, type At } from "./cells.js";
import { placeName, refusalText } from "./words.js";

/** Each step holds a copy of its file. */
const MAX_UNDO_BYTES = 64 << 20;

export interface SheetId {
  file: string;
  sheet: string | null;
}

/** Undoing puts the old bytes back, so the results of formulas come back too. */
interface Step extends SheetId {
  at: At;
  from: Uint8Array;
  to: Uint8Array;
}

export interface Host {
  session: Session;
  project: Project;
  onEdit(changed: Record<string, Uint8Array>): void;
  /** Shows the cell that an undo has changed. */
  onReveal(place: SheetId & At): void;
}

let lastEdit = Promise.resolve();

/** Keeps what is being typed in a cell, and waits until every edit is in its file. */
export function editsMade(): Promise<void> {
  const field = document.querySelector<HTMLElement>('.grid-field:focus:not([data-mode="select"])');
  field?.blur();
  field?.focus({ preventScroll: true });
  return lastEdit;
}

export class Editing {
  /** What the last edit has to say. It is worded when it is shown, so that it follows the language. */
  readonly notice = signal<{ isError: boolean; text(): string } | undefined>(undefined);
  readonly #history = { undo: signal<Step[]>([]), redo: signal<Step[]>([]) };
  readonly #pending = signal<(SheetId & { cells: CellEdit[]; isMade: boolean })[]>([]);
  #queue = Promise.resolve();
  #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Called on each render. */
  attach(host: Host): this {
    this.#host = host;
    return this;
  }

  /** Whether an edit has yet to show in the sheets. */
  get isBusy(): boolean {
    return this.#pending.value.length > 0;
  }

  /** The typed texts to show over a sheet, by their addresses. */
  pending({ file, sheet }: SheetId): Map<string, string> {
    const edits = this.#pending.value.filter((edit) => edit.file === file && edit.sheet === sheet);
    return new Map(edits.flatMap(({ cells }) => cells.map(([row, column, text]) => [address({ row, column }), text])));
  }

  /** Says that the sheets on show are those of the project as it is now. */
  settle(): void {
    const waiting = this.#pending.peek().filter(({ isMade }) => !isMade);
    if (waiting.length < this.#pending.peek().length) this.#pending.value = waiting;
  }

  edit(id: SheetId, cells: CellEdit[]): void {
    const edit = { file: id.file, sheet: id.sheet, cells, isMade: false };
    this.notice.value = undefined;
    this.#pending.value = [...this.#pending.value, edit];
    lastEdit = this.#queue = this.#queue.then(async () => {
      edit.isMade = await this.#make(id, cells).catch((error: unknown) => this.refuse(() => failureOf(error).message));
      if (!edit.isMade) this.#pending.value = this.#pending.value.filter((other) => other !== edit);
    });
  }

  refuse(text: () => string): false {
    this.notice.value = { isError: true, text };
    return false;
  }

  /** A step can't be taken back once something else has changed its file. */
  can(direction: "undo" | "redo"): boolean {
    const step = this.#history[direction].value.at(-1);
    return step !== undefined && sameBytes(this.#host.project.files[step.file], step.to);
  }

  go(direction: "undo" | "redo"): void {
    this.#queue = this.#queue.then(() => {
      const [from, to] = [this.#history[direction], this.#history[direction === "undo" ? "redo" : "undo"]];
      const step = from.value.at(-1);
      if (!step || !this.can(direction)) return;
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, { ...step, from: step.to, to: step.from }];
      this.notice.value = undefined;
      this.#pending.value = this.#pending.value.filter(({ isMade }) => !isMade);
      this.#write(step.file, step.from);
      this.#host.onReveal({ file: step.file, sheet: step.sheet, ...step.at });
    });
  }

  async #make({ file, sheet }: SheetId, cells: CellEdit[]): Promise<boolean> {
    const { game, files } = this.#host.project;
    const reply = await this.#host.session.send({ do: "edit_cells", game, files, file, sheet, cells });
    // The file may have been saved in Excel meanwhile.
    if (this.#host.project.files[file] !== files[file]) return this.#make({ file, sheet }, cells);
    if ("refused" in reply) return this.refuse(() => refusalText(reply.refused));

    const [from, to, [row, column] = [1, 1], [first]] = [files[file], reply.files[file], cells[0], reply.uncalculated];
    if (!from || !to) return false;
    const kept = this.#history.undo.value.slice(-Math.max(1, Math.floor(MAX_UNDO_BYTES / to.length)));
    this.#history.undo.value = [...kept, { file, sheet, at: { row, column }, from, to }];
    this.#history.redo.value = [];
    if (first) {
      const text = () => t("tables-uncalculated", { count: reply.uncalculated.length, cell: placeName(first) });
      this.notice.value = { isError: false, text };
    }
    this.#write(file, to);
    return true;
  }

  #write(file: string, bytes: Uint8Array): void {
    // The next edit may start before the next render.
    const { project } = this.#host;
    this.#host = { ...this.#host, project: { ...project, files: { ...project.files, [file]: bytes } } };
    this.#host.onEdit({ [file]: bytes });
  }
}
