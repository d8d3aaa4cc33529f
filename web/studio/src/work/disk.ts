/** Keeps a work and its files on disk in step, through the File System Access API. */

import { batch, computed, signal } from "@preact/signals";
import { bytesOf, sameBytes } from "../files/bytes.js";
import { baseName, folderOf } from "../files/paths.js";
import { listOf } from "../i18n.js";
import { Refusal, notify } from "../ui/notices.js";
import { oneAtATime } from "./one-at-a-time.js";
import type { DiskLink } from "./state.js";
import type { Work } from "./work.js";

/** A handle goes by its path, so polling sees Excel's way of saving, which is to rename a new file over the old. */
const MILLISECONDS_BETWEEN_LOOKS = 700;

/** While another program saves a file, it is missing or locked for a moment. */
const LOOKS_UNTIL_MISSING = 3;

export const canUseDisk = "showDirectoryPicker" in window;

export class Disk {
  /** The files that have changed both here and on disk, with what the disk has. */
  readonly conflicts = signal<Record<string, Uint8Array>>({});
  /** After a reload, the browser may want to be asked again before it reads. */
  readonly needsPermission = signal(false);
  /** The files that were on disk, and are no longer. */
  readonly missing = signal<string[]>([]);
  /** Those, and the files that differ from what the disk was last known to have. */
  readonly unsaved = computed(() => {
    const [{ files }, link, missing] = [this.#work.project.value, this.#work.link.value, this.missing.value];
    return Object.keys(files).filter((path) => missing.includes(path) || !sameBytes(files[path], link?.known[path]));
  });
  readonly #work: Work;
  readonly #stamps = new Map<string, string>();
  readonly #look = oneAtATime(() => this.#lookForChanges());
  /** For each file, how many looks in a row have not found it. */
  readonly #misses = new Map<string, number>();
  #isSaving = false;

  constructor(work: Work) {
    this.#work = work;
    const timer = setInterval(this.#look, MILLISECONDS_BETWEEN_LOOKS);
    work.onClose(() => clearInterval(timer));
  }

  async reconnect(): Promise<void> {
    const link = this.#work.link.peek();
    for (const handle of link ? rootsOf(link) : []) await handle.requestPermission({ mode: "read" });
    await this.#look();
  }

  /** Writes the files that have changed, or none if any has also changed on disk. It may ask for a folder. */
  async save(): Promise<void> {
    if (this.#isSaving) return;
    this.#isSaving = true;
    try {
      await this.#save(await this.#linkForWriting());
    } finally {
      this.#isSaving = false;
    }
  }

  /** Keeping one's own lets the next save replace what the disk has now. */
  resolve(path: string, keeps: "disk" | "mine"): void {
    const { [path]: theirs, ...others } = this.conflicts.peek();
    if (!theirs) return;
    batch(() => {
      this.conflicts.value = others;
      this.#know(path, theirs);
      if (keeps === "disk") this.#work.edit({ [path]: theirs });
    });
  }

  async #linkForWriting(): Promise<DiskLink> {
    const link = this.#work.link.peek();
    // Only a folder's handle can make a file.
    const isThere = (path: string) => link?.handles[path] && !this.missing.peek().includes(path);
    if (link && (link.folder || this.unsaved.peek().every(isThere))) return link;
    const folder = await showDirectoryPicker({ mode: "readwrite" });
    const known: Record<string, Uint8Array> = {};
    const handles: DiskLink["handles"] = {};
    for (const path of Object.keys(this.#work.project.peek().files)) {
      const handle = await fileIn(folder, path, false).catch(ifMissing);
      if (!handle) continue;
      // Another game's files must not be mistaken for a later version of this one's.
      const found = await bytesOf(await handle.getFile());
      const isOurs = [link?.known[path], this.#work.project.peek().files[path]].some((it) => sameBytes(it, found));
      if (!isOurs) throw new Refusal("disk-occupied", { folder: folder.name, file: path });
      [known[path], handles[path]] = [found, handle];
    }
    const copied = Object.keys(link?.handles ?? {}).filter((path) => !handles[path]);
    const args = { folder: folder.name, files: listOf(copied) };
    if (copied.length) notify({ id: "disk-copied", args, isProblem: true });
    this.#stamps.clear();
    return (this.#work.link.value = { folder, handles, known });
  }

  async #save({ folder, handles, known }: DiskLink): Promise<void> {
    const [{ files }, paths] = [this.#work.project.peek(), this.unsaved.peek()];
    for (const handle of folder ? [folder] : paths.flatMap((path) => handles[path] ?? [])) {
      if ((await handle.requestPermission({ mode: "readwrite" })) !== "granted") throw new Refusal("disk-forbidden");
    }
    const open = async (path: string, create: boolean) => (folder ? fileIn(folder, path, create) : handles[path]);
    for (const path of paths) {
      const file = await open(path, false)
        .then((handle) => handle?.getFile())
        .catch(ifMissing);
      const found = file && (await bytesOf(file));
      if (found && !sameBytes(found, known[path]) && !sameBytes(found, files[path])) this.#conflict(path, found);
    }
    if (Object.keys(this.conflicts.peek()).length) throw new Refusal("disk-not-saved");
    for (const path of paths) {
      const [handle, bytes] = [await open(path, true), files[path]];
      if (!handle || !bytes) continue;
      // The browser writes beside the file, and swaps the two on closing.
      const stream = await handle.createWritable();
      await stream.write(bytes as BufferSource);
      await stream.close();
      this.#know(path, bytes, handle);
      this.#count(path, 0);
    }
    notify({ id: "disk-saved", args: { count: paths.length, moved: Object.keys(this.#work.values.peek()).length } });
  }

  async #lookForChanges(): Promise<void> {
    const link = this.#work.link.peek();
    if (!link || this.#isSaving) return;
    const permissions = await Promise.all(rootsOf(link).map((handle) => handle.queryPermission({ mode: "read" })));
    this.needsPermission.value = permissions.some((permission) => permission !== "granted");
    if (this.needsPermission.peek()) return;
    for (const path of Object.keys(this.#work.project.peek().files)) {
      try {
        const handle = link.handles[path] ?? (link.folder && (await fileIn(link.folder, path, false)));
        if (!handle) continue;
        const file = await handle.getFile();
        this.#count(path, 0);
        const stamp = `${file.lastModified} ${file.size}`;
        if (stamp === this.#stamps.get(path)) continue;
        const found = await bytesOf(file);
        // What was read may be older than what a save has since written.
        if (this.#isSaving || link.known[path] !== this.#work.link.peek()?.known[path]) return;
        this.#stamps.set(path, stamp);
        this.#take(path, found);
      } catch (error) {
        if (!(error instanceof DOMException)) throw error;
        if (error.name === "NotFoundError" && link.known[path]) this.#count(path, (this.#misses.get(path) ?? 0) + 1);
      }
    }
  }

  #count(path: string, misses: number): void {
    this.#misses.set(path, misses);
    const missing = [...this.#misses].flatMap(([path, misses]) => (misses >= LOOKS_UNTIL_MISSING ? [path] : []));
    if (missing.length !== this.missing.peek().length) this.missing.value = missing;
  }

  #take(path: string, found: Uint8Array): void {
    const [mine, known] = [this.#work.project.peek().files[path], this.#work.link.peek()?.known[path]];
    this.#conflict(path, found);
    if (sameBytes(found, known)) return this.resolve(path, "mine");
    if (!sameBytes(mine, known) && !sameBytes(mine, found)) return;
    this.resolve(path, "disk");
    if (!sameBytes(mine, found)) notify({ id: "disk-reloaded", args: { file: path } });
  }

  #conflict(path: string, found: Uint8Array): void {
    this.conflicts.value = { ...this.conflicts.peek(), [path]: found };
  }

  #know(path: string, bytes: Uint8Array, handle?: FileSystemFileHandle): void {
    const link = this.#work.link.peek();
    // A new link is a change to the work, which another tab would take for an edit.
    if (!link || (!handle && sameBytes(link.known[path], bytes))) return;
    const handles = handle ? { ...link.handles, [path]: handle } : link.handles;
    this.#work.link.value = { ...link, handles, known: { ...link.known, [path]: bytes } };
  }
}

/** The handles that the user gave, whose permissions the others share. */
function rootsOf({ folder, handles }: DiskLink): FileSystemHandle[] {
  return folder ? [folder] : Object.values(handles);
}

export async function folderIn(root: FileSystemDirectoryHandle, path: string, create = false) {
  let folder = root;
  for (const name of path.split("/").filter(Boolean)) folder = await folder.getDirectoryHandle(name, { create });
  return folder;
}

async function fileIn(root: FileSystemDirectoryHandle, path: string, create: boolean): Promise<FileSystemFileHandle> {
  return (await folderIn(root, folderOf(path), create)).getFileHandle(baseName(path), { create });
}

function ifMissing(error: unknown): undefined {
  if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
  throw error;
}
