/** A sheet's cells, with what the game makes of each. */

import type { CellKind, DeclaredColumn, Json, PlacedMistake, RawSheet, TableAsRead, TableLayout } from "turnwright";
import { address, columnLetters, range, type At } from "./cells.js";

export interface Cell {
  text: string;
  kind: CellKind;
  formula: string | null;
}

/** What a cell is to the game. It is `free` in an empty row of a table, and `unknown` on a sheet where no table was found. */
export type Role = "header" | "body" | "free" | "left-out" | "unknown";

const NO_CELL: Cell = { text: "", kind: "text", formula: null };

export const looksLikeNumber = (text: string) => /^[-+−]?[\d.,/ ]*\d[\d.,/ ]*%?$/.test(text.normalize("NFKC"));

export class Sheet {
  readonly name: string | null;
  /** The last row and column that hold something. */
  readonly end: At = { row: 0, column: 0 };
  readonly mistakes: (PlacedMistake & At)[];
  readonly #rows = new Map<number, Map<number, Cell>>();
  readonly #header = new Set<number>();
  readonly #body = new Set<number>();
  readonly #columns = new Map<number, DeclaredColumn | undefined>();
  readonly #leftOut = new Map<string, string>();
  readonly #mistakes = new Map<string, PlacedMistake>();
  #filledRows: number[] | undefined;

  /** `tables` and `mistakes` are those of this sheet. */
  constructor(raw: RawSheet, tables: TableLayout[] = [], mistakes: PlacedMistake[] = []) {
    this.name = raw.name;
    for (const [row, column, text, kind, formula] of raw.cells) {
      this.#rows.set(row, (this.#rows.get(row) ?? new Map<number, Cell>()).set(column, { text, kind, formula }));
      this.end = { row: Math.max(this.end.row, row), column: Math.max(this.end.column, column) };
    }
    for (const { area, columns, left_out } of tables) {
      area?.header.forEach((row) => this.#header.add(row));
      area?.body.forEach((row) => this.#body.add(row));
      area?.columns.forEach(([column, index]) => this.#columns.set(column, columns[index]));
      left_out.forEach(({ at, why }) => this.#leftOut.set(at, why));
    }
    this.mistakes = mistakes
      .flatMap((mistake) => (mistake.cell ? [{ ...mistake, row: mistake.cell.row, column: mistake.cell.column }] : []))
      .filter((mistake) => !this.#mistakes.has(address(mistake)) && this.#mistakes.set(address(mistake), mistake))
      .sort((one, other) => one.row - other.row || one.column - other.column);
  }

  /** A table as the engine has it, under a `label` for each of its columns. */
  static ofTable({ rows }: TableAsRead, columns: DeclaredColumn[], label: (column: DeclaredColumn) => string): Sheet {
    const shown = (text: string, { kind }: DeclaredColumn) => (kind === "number" ? withDecimals(text) : text);
    const texts = [
      columns.map(label),
      ...rows.map((row) => columns.map((column) => shown(valueText(row[column.name] ?? null), column))),
    ];
    const cells: RawSheet["cells"] = texts.flatMap((row, top) =>
      row.map((text, left): RawSheet["cells"][number] => [top + 1, left + 1, text, "text", null]),
    );
    const sheet = new Sheet({ name: null, hidden: false, cells, merges: [] });
    sheet.#header.add(1);
    range(2, texts.length).forEach((row) => sheet.#body.add(row));
    range(1, columns.length).forEach((column) => sheet.#columns.set(column, undefined));
    return sheet;
  }

  /** The numbers of the rows that hold something, in order. */
  filledRows(): readonly number[] {
    return (this.#filledRows ??= [...this.#rows.keys()].sort((one, other) => one - other));
  }

  /** The cells of a row that hold something, by their columns. */
  row(row: number): ReadonlyMap<number, Cell> {
    return this.#rows.get(row) ?? new Map();
  }

  cell({ row, column }: At): Cell {
    return this.#rows.get(row)?.get(column) ?? NO_CELL;
  }

  role({ row, column }: At): Role {
    if (this.#header.size === 0) return "unknown";
    if (!this.#columns.has(column)) return "left-out";
    if (!this.#rows.has(row) && row > this.headerRow) return "free";
    return this.#header.has(row) ? "header" : this.#body.has(row) ? "body" : "left-out";
  }

  /** The engine's reason for not reading a cell. */
  whyLeftOut(at: At): string | undefined {
    if (this.role(at) !== "left-out") return undefined;
    return this.#leftOut.get(String(at.row)) ?? this.#leftOut.get(columnLetters(at.column));
  }

  mistake(at: At): PlacedMistake | undefined {
    return this.#mistakes.get(address(at));
  }

  /** The game's column that is read from this one. */
  declared(column: number): DeclaredColumn | undefined {
    return this.#columns.get(column);
  }

  /** The last row of the header, or 0. */
  get headerRow(): number {
    return Math.max(0, ...this.#header);
  }

  heading(column: number): string {
    const texts = [...this.#header].map((row) => this.cell({ row, column }).text);
    return texts.find((text) => text !== "") ?? "";
  }

  /** The first cell of data. */
  get start(): At {
    const [row = 1] = this.#body;
    const [column = 1] = this.#columns.keys();
    return { row, column };
  }

  /** Where a new row starts: just below the table if that row is free, and otherwise below everything. */
  get newRow(): At {
    const below = ([...this.#body].at(-1) ?? (this.headerRow || this.end.row)) + 1;
    return { row: this.#rows.has(below) ? this.end.row + 1 : below, column: this.start.column };
  }
}

export function valueText(value: Json): string {
  if (Array.isArray(value)) return value.map(valueText).join(" | ");
  return value === null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** The engine gives 0.15 as `3/20`. A fraction that has no short decimal stays one. */
const withDecimals = (text: string) =>
  text.replace(/\b(\d{1,8})\/(\d+)/g, (fraction, top: string, bottom: string) =>
    1e6 % Number(bottom) === 0 ? String(Number(top) / Number(bottom)) : fraction,
  );
