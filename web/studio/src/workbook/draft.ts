/** A game that is being made from a workbook, as plain data. The browser keeps the latest, so a reload loses nothing. */

import { createStore, del, get, set } from "idb-keyval";
import type { Files } from "../project.js";
import type { DiskLink } from "../work/state.js";
import { newId } from "../work/storage.js";
import { NO_CHOICES, type Choices } from "./plan.js";

export interface Draft {
  id: string;
  /** The name of the work that it will be. */
  name: string;
  files: Files;
  link: DiskLink | undefined;
  /** Whether the user has changed a cell. */
  isEdited: boolean;
  step: number;
  /** The template's index. Until the user has chosen one, it is the one that fits best. */
  template?: number;
  choices: Choices;
  /** The encodings that the user has chosen, by path. */
  encodings: Record<string, string>;
}

export function newDraft(name: string, files: Files, link: DiskLink | undefined): Draft {
  return { id: newId(), name, files, link, isEdited: false, step: 0, choices: NO_CHOICES, encodings: {} };
}

const store = createStore("turnwright-studio-draft", "draft");
const KEY = "latest";

export const keepDraft = async (draft: Draft) => set(KEY, draft, store);

export async function loadDraft(id: string): Promise<Draft | undefined> {
  const draft = await get<Draft>(KEY, store);
  return draft?.id === id ? draft : undefined;
}

export async function forgetDraft(id: string): Promise<void> {
  if (await loadDraft(id)) await del(KEY, store);
}
