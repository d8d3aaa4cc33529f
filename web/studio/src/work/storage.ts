/** Work as the browser keeps it, in IndexedDB. */

import { signal, untracked } from "@preact/signals";
import { createStore, del, get, set, update, values } from "idb-keyval";
import { notify } from "../ui/notices.js";
import { oneAtATime } from "./one-at-a-time.js";
import type { WorkState } from "./state.js";
import type { Work } from "./work.js";

export interface Stored {
  id: string;
  /** It counts the writes, so that a tab can tell when another has written. */
  revision: number;
  changedAt: number;
  state: WorkState;
}

const store = createStore("turnwright-studio", "work");

export const newId = () => crypto.getRandomValues(new BigUint64Array(1)).join();

export const loadWork = async (id: string) => get<Stored>(id, store);
export const forgetWork = async (id: string) => del(id, store);
export const restoreWork = async (stored: Stored) => set(stored.id, stored, store);

/** The latest is first. */
export async function recentWork(): Promise<Stored[]> {
  return (await values<Stored>(store)).sort((one, other) => other.changedAt - one.changedAt);
}

/** Where a work is stored already. Work that is `pristine` can be had again, so it is stored only once it changes. */
export type Provenance = Pick<Stored, "id" | "revision"> | "pristine" | "new";

/** Stores a work whenever it changes. */
export class Autosave {
  readonly status = signal<"pristine" | "storing" | "stored" | "failed">("pristine");
  readonly #work: Work;
  readonly #onNewId: (id: string) => void;
  #place: Pick<Stored, "id" | "revision"> | undefined;
  #latest: WorkState | undefined;

  constructor(work: Work, provenance: Provenance, onNewId: (id: string) => void) {
    this.#work = work;
    this.#onNewId = onNewId;
    if (typeof provenance === "object") [this.#place, this.status.value] = [provenance, "stored"];
    const write = oneAtATime(() => this.#write());
    work.watch(() => {
      const hasChanged = this.#latest !== undefined || provenance === "new";
      this.#latest = work.state;
      if (!hasChanged) return;
      if (this.status.peek() !== "failed") this.status.value = "storing";
      void untracked(write);
    });
  }

  async #write(): Promise<void> {
    const state = this.#latest ?? this.#work.state;
    try {
      if (!this.#place || !(await this.#replace(this.#place, state))) await this.#add(state);
      if (state === this.#latest) this.status.value = "stored";
    } catch {
      this.status.value = "failed";
    }
  }

  /** The test and the write are one transaction. It writes nothing if another tab has written since this one did. */
  async #replace({ id, revision }: Pick<Stored, "id" | "revision">, state: WorkState): Promise<boolean> {
    const next = { id, revision: revision + 1, changedAt: Date.now(), state };
    let isOurs = true;
    const choose = (found: Stored | undefined): Stored => {
      isOurs = !found || found.revision === revision;
      return found && !isOurs ? found : next;
    };
    await update(id, choose, store);
    if (isOurs) this.#place = next;
    return isOurs;
  }

  async #add(state: WorkState): Promise<void> {
    const id = newId();
    await set(id, { id, revision: 0, changedAt: Date.now(), state } satisfies Stored, store);
    if (this.#place) notify({ id: "work-forked", isProblem: true });
    this.#place = { id, revision: 0 };
    this.#onNewId(id);
  }
}
