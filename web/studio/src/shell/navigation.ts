/** Which screen is shown. The address names it, so that Back and a reload work. */

import { signal } from "@preact/signals";
import { quickSession } from "../engine.js";
import { exampleNamed, type Example } from "../gallery/games.js";
import type { Project } from "../project.js";
import { clearDialog } from "../ui/dialog.js";
import { Refusal, attempt, clearNotices } from "../ui/notices.js";
import { sharedWork } from "../work/share.js";
import { linkWithin, newWork, type WorkState } from "../work/state.js";
import { loadWork, type Provenance } from "../work/storage.js";
import { forgetDraft, loadDraft, type Draft } from "../workbook/draft.js";
import { Desk } from "./desk.js";

export type Screen =
  | { kind: "gallery" | "loading" }
  | { kind: "work"; desk: Desk }
  | { kind: "log"; name: string; log: string }
  | { kind: "workbook"; draft: Draft };

export const screen = signal<Screen>({ kind: "loading" });

export function followAddress(): void {
  addEventListener("hashchange", () => void showAddress());
  void showAddress();
}

export function show(next: Screen): void {
  history.pushState(null, "", next.kind === "workbook" ? `#workbook=${next.draft.id}` : `#${next.kind}`);
  replace(next);
}

export function showWork(state: WorkState, provenance: Provenance): void {
  show({ kind: "work", desk: deskFor(state, provenance) });
}

/** Opens the game that was made, if there is one. Back then leads to the gallery, since the draft has gone. */
export function endDraft({ id, name, link }: Draft, made?: Project): void {
  // A browser that could not keep the draft has said so.
  forgetDraft(id).catch(() => {});
  history.replaceState(null, "", "#gallery");
  if (!made) return replace({ kind: "gallery" });
  showWork(newWork(name, made, { link: link && linkWithin(link, made.files) }), "new");
}

function replace(next: Screen): void {
  const last = screen.peek();
  if (last.kind === "work") last.desk.work.close();
  clearNotices();
  clearDialog();
  screen.value = next;
}

function deskFor(state: WorkState, provenance: Provenance): Desk {
  const desk: Desk = new Desk(state, provenance, (id) => {
    const current = screen.peek();
    if (current.kind === "work" && current.desk === desk) history.replaceState(null, "", `#work=${id}`);
  });
  return desk;
}

async function showAddress(): Promise<void> {
  const [kind, name = ""] = location.hash.slice(1).split("=");
  const shared = kind ? undefined : sharedWork();
  if (shared) return replace({ kind: "work", desk: deskFor(shared, "pristine") });
  const example = kind === "game" ? exampleNamed(name) : undefined;
  if (!example && kind !== "work" && kind !== "workbook") return replace({ kind: "gallery" });

  const loading: Screen = { kind: "loading" };
  replace(loading);
  await attempt("open-failed", async () => {
    try {
      if (kind === "workbook") {
        const draft = found(await loadDraft(name));
        if (screen.peek() === loading) replace({ kind, draft });
        return;
      }
      const [state, provenance] = example ? await copyOf(example) : await stored(name);
      if (screen.peek() === loading) replace({ kind: "work", desk: deskFor(state, provenance) });
    } finally {
      if (screen.peek() === loading) replace({ kind: "gallery" });
    }
  });
}

async function copyOf({ name, form, fields = {} }: Example): Promise<[WorkState, Provenance]> {
  const { game, files } = await (await quickSession).send({ do: "new", from: name });
  return [
    newWork(name, { game, files }, { builtin: name, question: { form, fields: { [form]: fields } } }),
    "pristine",
  ];
}

async function stored(id: string): Promise<[WorkState, Provenance]> {
  const { state, revision } = found(await loadWork(id));
  return [state, { id, revision }];
}

function found<T>(kept: T | undefined): T {
  if (!kept) throw new Refusal("work-missing");
  return kept;
}
