import { batch, signal } from "@preact/signals";
import type { Failure } from "turnwright";
import { Inquiry } from "../answer/inquiry.js";
import { extensionOf } from "../files/paths.js";
import type { Place } from "../project.js";
import { Disk } from "../work/disk.js";
import type { WorkState } from "../work/state.js";
import { Autosave, type Provenance } from "../work/storage.js";
import { Work } from "../work/work.js";

export const TABS = ["ask", "play", "rules", "tables"] as const;
export type Tab = (typeof TABS)[number];

let desksMade = 0;

/** An open work, with all that goes on around it. */
export class Desk {
  readonly key = ++desksMade;
  readonly work: Work;
  readonly inquiry: Inquiry;
  readonly autosave: Autosave;
  readonly disk: Disk;
  readonly tab = signal<Tab>("ask");
  /** The place that each pane was last sent to. */
  readonly focus = signal<Partial<Record<Tab, Place>>>({});

  constructor(state: WorkState, provenance: Provenance, onNewId: (id: string) => void) {
    this.work = new Work(state);
    this.inquiry = new Inquiry(this.work);
    this.autosave = new Autosave(this.work, provenance, onNewId);
    this.disk = new Disk(this.work);
  }

  /** A question may stop at the first mistake, where the outline has them all. */
  withMistakes(failure: Failure): Failure {
    const found = this.inquiry.game.value?.mistakes ?? [];
    const { kind, message, advice, mistakes = [] } = failure;
    return kind === "bad_input" && found.length > mistakes.length
      ? { kind, message, advice, mistakes: found }
      : failure;
  }

  /** A place in a workbook names its sheet after the file. */
  wayTo(place: Place): (() => void) | undefined {
    const isRules = extensionOf(place.file) === "toml";
    const isOwn = Object.keys(this.work.project.value.files).some((path) => place.file.startsWith(path));
    if (!isRules && !isOwn) return undefined;
    const tab = isRules ? "rules" : "tables";
    return () =>
      batch(() => {
        this.tab.value = tab;
        this.focus.value = { ...this.focus.peek(), [tab]: { ...place } };
      });
  }
}
