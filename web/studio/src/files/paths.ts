export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** With its last `/`, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, "");
}

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

export function isSpreadsheet(path: string): boolean {
  return ["xlsx", "xlsm", "xls", "ods", "csv", "tsv"].includes(extensionOf(path));
}

/** Whether a path stays inside its folder, on any system. */
export function isInside(path: string): boolean {
  return !/[\\:]/.test(path) && path.split("/").every((part) => !["", ".", ".."].includes(part));
}
