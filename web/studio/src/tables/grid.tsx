/**
 * A sheet to move about and type in. Only the cells in view are drawn.
 *
 * One text field lies over the current cell and keeps the focus, unseen until something is typed. An input method can
 * therefore start on the first key.
 */

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { CellEdit } from "turnwright";
import { address, blockBetween, cellsOf, withinReach, type At } from "./cells.js";
import { formatCells, parseCells } from "./clipboard.js";
import { Geometry, ROW_HEIGHT, type View } from "./geometry.js";
import { GridCells } from "./grid-cells.js";
import { destination } from "./movement.js";
import type { Sheet } from "./sheet.js";
import { columnLabel } from "./words.js";

export interface Selection {
  /** The cell that typing goes to. */
  current: At;
  /** The opposite corner. */
  far: At;
  /** Whether the grid takes the focus. */
  takesFocus?: boolean;
}

export const selecting = (current: At, takesFocus = false): Selection => ({ current, far: current, takesFocus });

interface Props {
  sheet: Sheet;
  name: string;
  selection: Selection;
  onSelect(selection: Selection): void;
  /** Texts that have been typed, and that `sheet` doesn't have yet, by their addresses. */
  pending?: ReadonlyMap<string, string>;
  /** Without it, the sheet is read-only. */
  onEdit?: ((cells: CellEdit[]) => void) | undefined;
  /** Called on an attempt to type in a cell that can't be changed. */
  onLocked?(): void;
  /** Shown just below the current cell. */
  note?: ComponentChildren;
}

/** In `replace`, an arrow key ends the edit. In `amend`, it moves the caret. */
type Mode = "select" | "replace" | "amend";

const NOTE = { width: 340, height: 150 };

export function Grid({ sheet, name, selection, onSelect, pending, onEdit, onLocked, note }: Props) {
  const [scroller, field, noteId] = [useRef<HTMLDivElement>(null), useRef<HTMLTextAreaElement>(null), useId()];
  const [view, setView] = useState<View>({ top: 0, left: 0, width: 1200, height: 800 });
  const [mode, setMode] = useState<Mode>("select");
  /** After some Tabs, Enter goes back to the column where they began. */
  const tabbedFrom = useRef<number | undefined>(undefined);

  const gameName = (column: number) => [sheet.declared(column)].map((it) => (it ? columnLabel(it) : "")).join("");
  const geometry = useMemo(() => new Geometry(sheet, !!onEdit, gameName), [sheet, !!onEdit]);
  const current = geometry.clamp(selection.current);
  const far = withinReach(current, geometry.clamp(selection.far));
  const selected = blockBetween(current, far);
  const text = (at: At) => pending?.get(address(at)) ?? sheet.cell(at).text;
  const isLocked = !onEdit || sheet.cell(current).formula !== null;
  const isHeaderHidden = view.top >= geometry.top(sheet.headerRow) - ROW_HEIGHT / 2;

  const measure = (): View => {
    const { scrollTop = 0, scrollLeft = 0, clientWidth = 0, clientHeight = 0 } = scroller.current ?? {};
    return { top: scrollTop, left: scrollLeft, width: clientWidth, height: clientHeight };
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setView(measure()));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (measure().height > 0) scroller.current?.scrollTo(geometry.scrollToShow(far, measure(), note ? NOTE.height : 0));
    if (selection.takesFocus) field.current?.focus({ preventScroll: true });
  }, [selection, !!note]);

  const edit = (cells: CellEdit[]) => {
    const changed = cells.filter(([row, column, typed]) => typed !== text({ row, column }));
    if (!onEdit) onLocked?.();
    else if (changed.length > 0) onEdit(changed);
  };
  const fill = (typed: string) =>
    edit(cellsOf(selected).flatMap((row) => row.map((at): CellEdit => [at.row, at.column, typed])));
  const startAmending = () => {
    if (isLocked) return onLocked?.();
    if (field.current) field.current.value = sheet.cell(current).kind === "date" ? "" : text(current);
    setMode("amend");
  };
  const finish = (keeps: boolean) => {
    if (mode === "select" || !field.current) return;
    const isUntouchedDate = sheet.cell(current).kind === "date" && field.current.value === "";
    if (keeps && !isUntouchedDate) edit([[current.row, current.column, field.current.value]]);
    field.current.value = "";
    setMode("select");
  };
  const move = (to: At, extendsSelection = false) => {
    finish(true);
    onSelect(extendsSelection ? { current, far: geometry.clamp(to) } : selecting(geometry.clamp(to)));
  };

  /** Gives whether the key was the grid's. */
  const press = (event: KeyboardEvent): boolean => {
    const [{ key, shiftKey }, isCommand] = [event, event.ctrlKey || event.metaKey];
    const step = shiftKey ? -1 : 1;
    const to = destination(event, shiftKey ? far : current, sheet.end, Math.floor(view.height / ROW_HEIGHT) - 2);
    if (key === "Tab") {
      // Tab leaves the grid at either side.
      const column = current.column + step;
      if (mode === "select" && (column < 1 || column > sheet.end.column)) return false;
      tabbedFrom.current ??= current.column;
      move({ ...current, column });
    } else if (key === "Enter" && event.altKey && mode !== "select") {
      field.current?.setRangeText("\n", field.current.selectionStart, field.current.selectionEnd, "end");
    } else if (key === "Enter") {
      move({ row: current.row + step, column: tabbedFrom.current ?? current.column });
      tabbedFrom.current = undefined;
    } else if (to && mode !== "amend") {
      move(to, shiftKey);
      tabbedFrom.current = undefined;
    } else if (mode !== "select") {
      if (key !== "Escape") return false;
      finish(false);
    } else if (key === "F2") startAmending();
    else if (key === "Delete" || key === "Backspace") fill("");
    else if (key === "a" && isCommand) onSelect({ current: { row: 1, column: 1 }, far: sheet.end });
    else if (key.length === 1 && !isCommand && isLocked) onLocked?.();
    else return false;
    return true;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // Safari ends a composition before the key that ends it, and marks that key with 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (press(event)) event.preventDefault();
  };

  const onClipboard = (event: ClipboardEvent) => {
    if (mode !== "select") return;
    event.preventDefault();
    if (event.type !== "paste") {
      event.clipboardData?.setData("text/plain", formatCells(cellsOf(selected).map((row) => row.map(text))));
      if (event.type === "cut") fill("");
    } else if (event.clipboardData?.types.includes("text/plain")) {
      const [rows, { top, left }] = [parseCells(event.clipboardData.getData("text/plain")), selected];
      const cells = rows.flatMap((row, down) =>
        row.map((typed, across): CellEdit => [top + down, left + across, typed]),
      );
      if (cells.length === 1) fill(rows.flat().join(""));
      else edit(cells);
    }
  };

  const onMouse = (event: MouseEvent & { currentTarget: HTMLElement }) => {
    if (event.buttons !== 1 || !(event.target as HTMLElement).closest("[data-cell]")) return;
    const isDrag = event.type === "mousemove";
    if (isDrag && (mode !== "select" || document.activeElement !== field.current)) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const at = geometry.cellAt(event.clientX - left, event.clientY - top);
    event.preventDefault();
    field.current?.focus({ preventScroll: true });
    tabbedFrom.current = undefined;
    if (!isDrag || address(at) !== address(far)) move(at, isDrag || event.shiftKey);
  };

  const [left, top] = [geometry.left(current.column), geometry.top(current.row)];
  const noteLeft = Math.max(0, Math.min(left, view.left + view.width - NOTE.width - 8));
  return (
    <div class="grid" ref={scroller} onScroll={() => setView(measure())}>
      <div
        class="grid-canvas"
        style={{
          width: `${geometry.left(geometry.size.column + 1)}px`,
          height: `${geometry.top(geometry.size.row + 1)}px`,
        }}
        onMouseDown={onMouse}
        onMouseMove={onMouse}
        onDblClick={(event) => (event.target as HTMLElement).closest("[data-cell]") && startAmending()}
      >
        <GridCells
          {...{ sheet, geometry, name, selected, text }}
          visible={geometry.visible(view)}
          label={(column) => (isHeaderHidden && sheet.heading(column)) || gameName(column)}
        />
        <textarea
          ref={field}
          class="grid-field"
          style={{ left: `${left}px`, top: `${top}px`, minWidth: `${geometry.width(current.column)}px` }}
          data-mode={mode}
          rows={1}
          cols={1}
          wrap="off"
          spellcheck={false}
          readOnly={isLocked}
          aria-label={[name, address(current), sheet.heading(current.column), text(current)].filter(Boolean).join(", ")}
          aria-describedby={note ? noteId : undefined}
          onInput={() => mode === "select" && setMode("replace")}
          onCompositionEnd={({ currentTarget }) => currentTarget.value === "" && mode === "replace" && finish(false)}
          onKeyDown={onKeyDown}
          onBlur={() => finish(true)}
          onCopy={onClipboard}
          onCut={onClipboard}
          onPaste={onClipboard}
        />
        {note && (
          <div id={noteId} class="grid-note" style={{ left: `${noteLeft}px`, top: `${top + ROW_HEIGHT + 6}px` }}>
            {note}
          </div>
        )}
      </div>
    </div>
  );
}
