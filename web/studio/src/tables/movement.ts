/** The keys that move about a grid, as in a spreadsheet. */

import type { At } from "./cells.js";

/** Where a key leads, if it is one that moves. `end` is the last cell that holds something. */
export function destination(event: KeyboardEvent, { row, column }: At, end: At, pageRows: number): At | undefined {
  const isFar = event.ctrlKey || event.metaKey;
  switch (event.key) {
    case "ArrowUp":
      return { row: isFar ? 1 : row - 1, column };
    case "ArrowDown":
      return { row: isFar ? Math.max(row, end.row) : row + 1, column };
    case "ArrowLeft":
      return { row, column: isFar ? 1 : column - 1 };
    case "ArrowRight":
      return { row, column: isFar ? Math.max(column, end.column) : column + 1 };
    case "PageUp":
      return { row: row - pageRows, column };
    case "PageDown":
      return { row: row + pageRows, column };
    case "Home":
      return { row: isFar ? 1 : row, column: 1 };
    case "End":
      return { row: isFar ? end.row : row, column: end.column };
    default:
      return undefined;
  }
}
