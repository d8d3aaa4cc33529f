/** Places in a sheet. Rows and columns count from 1. */

export interface At {
  row: number;
  column: number;
}

export interface Block {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export function columnLetters(column: number): string {
  return column < 1 ? "" : columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

export const address = ({ row, column }: At) => `${columnLetters(column)}${row}`;

export const range = (first: number, last: number) =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);

export const blockBetween = (one: At, other: At): Block => ({
  top: Math.min(one.row, other.row),
  left: Math.min(one.column, other.column),
  bottom: Math.max(one.row, other.row),
  right: Math.max(one.column, other.column),
});

export const isInside = ({ row, column }: At, block: Block) =>
  row >= block.top && row <= block.bottom && column >= block.left && column <= block.right;

/** The cells of a block, a row at a time. */
export const cellsOf = (block: Block): At[][] =>
  range(block.top, block.bottom).map((row) => range(block.left, block.right).map((column) => ({ row, column })));

/** One cell in a far corner of a sheet must not make "select all" billions of cells. */
const MAX_SELECTED = 500_000;

/** The corner opposite `from`, with fewer rows if the block would be too large. */
export function withinReach(from: At, to: At): At {
  const rows = Math.floor(MAX_SELECTED / (Math.abs(to.column - from.column) + 1));
  return { row: Math.min(Math.max(to.row, from.row - rows), from.row + rows), column: to.column };
}
