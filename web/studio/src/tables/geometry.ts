/** Where each row and column of a grid is, in pixels. */

import { range, type At, type Block } from "./cells.js";
import type { Sheet } from "./sheet.js";

export const ROW_HEIGHT = 28;
export const GUTTER = 52;

/** The empty rows and columns that follow a sheet, to type in. */
const SPARE = { row: 30, column: 8 };
const LIMITS = { row: 2 ** 20, column: 2 ** 14 };
const WIDTH = { least: 76, most: 280, padding: 22, letter: 7.6 };
const MEASURED_ROWS = 200;
/** Rows beyond the view are drawn too, so that scrolling shows no gap. */
const OVERSCAN = 8;

export interface View {
  top: number;
  left: number;
  width: number;
  height: number;
}

export class Geometry {
  /** The last cell. */
  readonly size: At;
  /** The left edge of each column, and then the right edge of the last. */
  readonly #edges = [GUTTER];

  constructor(sheet: Sheet, hasSpare: boolean, label: (column: number) => string) {
    const extent = (axis: keyof At) =>
      Math.max(1, Math.min(sheet.end[axis] + (hasSpare ? SPARE[axis] : 0), Math.max(LIMITS[axis], sheet.end[axis])));
    this.size = { row: extent("row"), column: extent("column") };
    // A title or a remark stands alone in its row, and runs over the next cells.
    const rows = sheet.filledRows().slice(0, MEASURED_ROWS);
    const measured = rows.filter((row) => sheet.row(row).size > 1 || sheet.end.column === 1);
    for (const column of range(1, this.size.column)) {
      const texts = [`${label(column)}   `, ...measured.map((row) => sheet.cell({ row, column }).text)];
      const width = Math.max(...texts.map(textWidth)) + WIDTH.padding;
      this.#edges.push(this.left(column) + Math.round(Math.min(Math.max(width, WIDTH.least), WIDTH.most)));
    }
  }

  left(column: number): number {
    return this.#edges[Math.min(column, this.#edges.length) - 1] ?? GUTTER;
  }

  width(column: number): number {
    return this.left(column + 1) - this.left(column);
  }

  /** The row of letters comes first. */
  top(row: number): number {
    return row * ROW_HEIGHT;
  }

  clamp({ row, column }: At): At {
    const within = (value: number, most: number) => Math.min(Math.max(value, 1), most);
    return { row: within(row, this.size.row), column: within(column, this.size.column) };
  }

  cellAt(x: number, y: number): At {
    const column = this.#edges.findIndex((edge) => edge > x);
    return this.clamp({ row: Math.floor(y / ROW_HEIGHT), column: column < 0 ? this.size.column : column });
  }

  /** The cells to draw. */
  visible(view: View): Block {
    const first = this.cellAt(view.left, view.top - OVERSCAN * ROW_HEIGHT);
    const last = this.cellAt(view.left + view.width + WIDTH.most, view.top + view.height + OVERSCAN * ROW_HEIGHT);
    return { top: first.row, left: first.column, bottom: last.row, right: last.column };
  }

  /** The least scrolling that shows a cell, with some room `below` it. */
  scrollToShow({ row, column }: At, view: View, below: number): Pick<View, "top" | "left"> {
    return {
      top: Math.min(Math.max(view.top, this.top(row + 1) + below - view.height), this.top(row) - ROW_HEIGHT),
      left: Math.min(Math.max(view.left, this.left(column + 1) - view.width), this.left(column) - GUTTER),
    };
  }
}

/** A Chinese character is about as wide as two letters. */
function textWidth(text: string): number {
  const start = text.slice(0, 60);
  return (start.length + 0.9 * start.replace(/[ -ӿ]/g, "").length) * WIDTH.letter;
}
