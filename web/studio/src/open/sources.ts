/** Lists what the user dropped or picked. No file is read until it is wanted. */

import { unzipSync } from "fflate";
import { bytesOf } from "../files/bytes.js";
import { baseName, isInside, stemOf } from "../files/paths.js";
import { Refusal } from "../ui/notices.js";

const MOST_ENTRIES = 20_000;
const MOST_MEGABYTES = 64;

export interface Entry {
  path: string;
  file(): Promise<Blob>;
  handle?: FileSystemFileHandle;
}

export interface Source {
  /** That of the folder or the zip, if there is one. */
  name?: string;
  entries: Entry[];
  folder?: FileSystemDirectoryHandle;
}

/** Hidden files, Excel's lock files, and what tools keep for themselves. */
const IGNORED = /^(\.|~\$|node_modules$|__MACOSX$)/;
const isListed = (path: string): boolean => !path.split("/").some((name) => IGNORED.test(name));

/** It must be called while the event lasts. */
export async function fromDrop({ items }: DataTransfer): Promise<Source> {
  const dropped = Array.from(items)
    .filter((item) => item.kind === "file")
    .map((item) => ({
      handle: "getAsFileSystemHandle" in DataTransferItem.prototype ? item.getAsFileSystemHandle() : null,
      entry: item.webkitGetAsEntry(),
      file: item.getAsFile(),
    }));
  const handles = await Promise.all(dropped.map(({ handle }) => handle));
  if (handles.every((handle) => handle !== null && handle !== undefined)) return fromHandles(handles);
  const entries: Entry[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await listEntry(entry, "", entries);
    else if (file) entries.push({ path: file.name, file: async () => file });
  }
  return withoutRoot(entries);
}

export async function fromHandles(handles: FileSystemHandle[]): Promise<Source> {
  const entries: Entry[] = [];
  const [first] = handles;
  if (handles.length === 1 && first instanceof FileSystemDirectoryHandle) {
    for await (const child of first.values()) await listHandle(child, "", entries);
    return { name: first.name, entries, folder: first };
  }
  for (const handle of handles) await listHandle(handle, "", entries);
  return { entries };
}

export function fromInput(files: File[]): Source {
  const entries = files.map((file) => ({ path: file.webkitRelativePath || file.name, file: async () => file }));
  const { name, entries: inside } = withoutRoot(entries);
  return { name, entries: inside.filter(({ path }) => isListed(path)) };
}

export async function fromZip(zip: Entry): Promise<Source> {
  const bytes = await read(zip);
  const entries: Entry[] = [];
  const list = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    const file = async (): Promise<Blob> => {
      checkSize(name, originalSize);
      return new Blob(Object.values(unzipSync(bytes, { filter: (other) => other.name === name })) as BlobPart[]);
    };
    const path = name.replaceAll("\\", "/");
    if (isInside(path) && isListed(path)) add(entries, { path, file });
    return false;
  };
  unzipSync(bytes, { filter: list });
  return { name: stemOf(zip.path), entries: withoutRoot(entries).entries };
}

export async function read(entry: Entry): Promise<Uint8Array> {
  const file = await entry.file();
  checkSize(entry.path, file.size);
  return bytesOf(file);
}

export async function readAll(entries: Entry[]): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  let total = 0;
  for (const entry of entries) {
    total += (files[entry.path] = await read(entry)).length;
    if (total > MOST_MEGABYTES * 1e6) throw new Refusal("open-too-large-in-all", { most: MOST_MEGABYTES });
  }
  return files;
}

function checkSize(path: string, bytes: number): void {
  if (bytes > MOST_MEGABYTES * 1e6) throw new Refusal("open-too-large", { file: baseName(path), most: MOST_MEGABYTES });
}

function add(entries: Entry[], entry: Entry): void {
  if (entries.push(entry) > MOST_ENTRIES) throw new Refusal("open-too-many", { most: MOST_ENTRIES });
}

async function listHandle(handle: FileSystemHandle, within: string, entries: Entry[]): Promise<void> {
  if (IGNORED.test(handle.name)) return;
  const path = within + handle.name;
  if (handle instanceof FileSystemFileHandle) add(entries, { path, handle, file: () => handle.getFile() });
  if (handle instanceof FileSystemDirectoryHandle) {
    for await (const child of handle.values()) await listHandle(child, `${path}/`, entries);
  }
}

/** The older API, which is how Firefox and Safari give a dropped folder. */
async function listEntry(entry: FileSystemEntry, within: string, entries: Entry[]): Promise<void> {
  if (IGNORED.test(entry.name)) return;
  const path = within + entry.name;
  if (entry.isFile) {
    return add(entries, { path, file: () => new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)) });
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (!children.length) return;
    for (const child of children) await listEntry(child, `${path}/`, entries);
  }
}

/** If one folder holds everything, paths are taken from inside it. */
function withoutRoot(entries: Entry[]): Source {
  const name = entries[0]?.path.split("/")[0];
  if (!name || !entries.every(({ path }) => path.startsWith(`${name}/`))) return { entries };
  return { name, entries: inside(entries, `${name}/`) };
}

/** `folder` is empty, or ends with `/`. */
export function inside(entries: Entry[], folder: string): Entry[] {
  const held = entries.filter(({ path }) => path.startsWith(folder));
  return held.map((entry) => ({ ...entry, path: entry.path.slice(folder.length) }));
}
