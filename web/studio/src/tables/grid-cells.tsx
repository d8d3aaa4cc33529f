/** The visible cells of a grid, under its letters and beside its numbers. */

import { t } from "../i18n.js";
import { address, columnLetters, isInside, range, type At, type Block } from "./cells.js";
import { GUTTER, type Geometry } from "./geometry.js";
import { looksLikeNumber, type Sheet } from "./sheet.js";
import { whyLeftOut } from "./words.js";

interface Props {
  sheet: Sheet;
  geometry: Geometry;
  name: string;
  visible: Block;
  selected: Block;
  /** The cell's text, with any edit that is under way. */
  text(at: At): string;
  /** What follows a column's letters. */
  label(column: number): string;
}

export function GridCells({ sheet, geometry, name, visible, selected, text, label }: Props) {
  const columns = range(visible.left, visible.right);
  const skipped = { marginRight: `${geometry.left(visible.left) - GUTTER}px` };
  const width = (column: number) => ({ width: `${geometry.width(column)}px` });
  const wrongRows = new Set(sheet.mistakes.map(({ row }) => row));
  const { size } = geometry;

  const cell = (at: At) => {
    const [{ kind, formula }, mistake, why] = [sheet.cell(at), sheet.mistake(at), sheet.whyLeftOut(at)];
    const isOwn = text(at) === sheet.cell(at).text;
    const standsFor = isOwn && (kind === "date" || kind === "uncalculated") ? t(`tables-cell-${kind}`) : undefined;
    const isNumber = looksLikeNumber(text(at));
    const flags = {
      "is-number": isNumber,
      "is-formula": formula !== null,
      "is-stand-in": standsFor !== undefined,
      "is-alone": !isNumber && text(at) !== "" && sheet.row(at.row).size === 1 && !mistake,
    };
    return (
      <div
        key={at.column}
        role="gridcell"
        class={["grid-cell", ...Object.entries(flags).flatMap(([flag, holds]) => (holds ? [flag] : []))].join(" ")}
        style={width(at.column)}
        data-cell={address(at)}
        data-role={sheet.role(at)}
        aria-colindex={at.column + 1}
        aria-selected={isInside(at, selected)}
        aria-invalid={mistake ? true : undefined}
        title={mistake?.message ?? (why && text(at) ? t("tables-left-out", { why: whyLeftOut(why) }) : undefined)}
      >
        {standsFor ?? text(at)}
      </div>
    );
  };

  return (
    <div role="grid" class="grid-cells" aria-label={name} aria-rowcount={size.row + 1} aria-colcount={size.column + 1}>
      <div role="row" class="grid-row grid-letters" aria-rowindex={1}>
        <div role="gridcell" class="grid-number" style={skipped} aria-colindex={1} />
        {columns.map((column) => (
          <div
            key={column}
            role="columnheader"
            class="grid-cell"
            style={width(column)}
            aria-colindex={column + 1}
            data-current={column >= selected.left && column <= selected.right}
          >
            <span>{columnLetters(column)}</span> <b>{label(column)}</b>
          </div>
        ))}
      </div>
      {range(visible.top, visible.bottom).map((row) => (
        <div key={row} role="row" class="grid-row" style={{ top: `${geometry.top(row)}px` }} aria-rowindex={row + 1}>
          <div
            role="rowheader"
            class="grid-number"
            style={skipped}
            aria-colindex={1}
            data-current={row >= selected.top && row <= selected.bottom}
            data-wrong={wrongRows.has(row)}
          >
            {row}
          </div>
          {columns.map((column) => cell({ row, column }))}
        </div>
      ))}
    </div>
  );
}
