/** Lists as `--set` takes them: `a,b,c`, or `["a", "b"]`. */

export function itemsOf(text: string): string[] {
  const inner = /^\s*\[(.*)\]\s*$/s.exec(text)?.[1];
  if (inner === undefined) return text.trim() ? text.split(",").map((item) => item.trim()) : [];
  return Array.from(inner.matchAll(/"(?:[^"\\]|\\.)*"|'([^']*)'|[^,\s]+/g), ([item, quoted]) =>
    item.startsWith('"') ? String(JSON.parse(item)) : (quoted ?? item),
  );
}

export function listOf(items: string[]): string {
  const isPlain = items.length > 0 && items.every((item) => /^[\p{L}\p{N}_.-]+$/u.test(item));
  return isPlain ? items.join(",") : JSON.stringify(items);
}
