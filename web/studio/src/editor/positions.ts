/** The engine counts lines and columns from 1, in code points. The editor counts UTF-16 units from the start. */

import type { Text } from "@codemirror/state";

/** A place beyond the text is moved back into it. */
export function offsetAt(doc: Text, line: number, column: number): number {
  const { from, text } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return from + [...text].slice(0, Math.max(0, column - 1)).join("").length;
}

export function placeAt(doc: Text, offset: number): { line: number; column: number } {
  const { from, number, text } = doc.lineAt(offset);
  return { line: number, column: [...text.slice(0, offset - from)].length + 1 };
}
