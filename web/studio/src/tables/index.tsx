/** The project's tables, as grids that can be edited. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { baseName } from "../files/paths.js";
import { t } from "../i18n.js";
import type { PaneProps } from "../project.js";
import { Editing, type Host } from "./editing.js";
import { selecting, type Selection } from "./grid.js";
import { cellOf, pageId, readPages, type Page } from "./pages.js";
import { firstSelection, ReadOnlySheet, SheetEditor } from "./sheet-editor.js";
import { SheetTabs } from "./sheet-tabs.js";
import "./tables.css";
import { useLatest } from "./use-latest.js";

export function TablesPane({ project, session, onEdit, focus }: PaneProps) {
  const { value, error, isCurrent } = useLatest(() => readPages(session, project), [project.game, project.files]);
  const [chosen, choose] = useState<string>();
  const [selections, setSelections] = useState<Record<string, Selection>>({});
  const select = (id: string, selection: Selection) => {
    choose(id);
    setSelections((all) => ({ ...all, [id]: selection }));
  };

  const host: Host = { session, project, onEdit, onReveal: (place) => select(pageId(place), selecting(place, true)) };
  const editing = useMemo(() => new Editing(host), []).attach(host);
  useEffect(() => void (isCurrent && editing.settle()), [value]);
  useEffect(() => () => void (editing.notice.value = undefined), [chosen]);

  const shown = useRef<PaneProps["focus"]>(undefined);
  useEffect(() => {
    if (!focus || !value || !isCurrent || shown.current === focus) return;
    shown.current = focus;
    const place = cellOf(focus, value.layouts);
    if (place) host.onReveal(place);
  }, [focus, value]);

  const pages = value?.pages ?? [];
  const wrong = (page: Page) =>
    page.kind === "sheet" ? page.sheet.mistakes.length : Number(page.kind === "unreadable");
  const isUsed = (page: Page) => page.kind !== "sheet" || page.isUsed;
  const page = pages.find(({ id }) => id === chosen) ?? pages.find(wrong) ?? pages.find(isUsed) ?? pages[0];
  // The first page and selection are kept, so that they don't move as mistakes are mended.
  useEffect(() => {
    choose((chosen) => chosen ?? page?.id);
    if (page?.kind === "sheet") setSelections((all) => ({ [page.id]: firstSelection(page.sheet), ...all }));
  }, [page?.id]);

  if (!page) {
    const isHidden = value && value.layouts.mistakes.length > 0;
    const text = error ?? t(!value ? "tables-loading" : isHidden ? "tables-has-mistakes" : "tables-none");
    return <p class="tables-empty">{text}</p>;
  }
  const tabs = pages.map((page) => ({
    id: page.id,
    label: page.label,
    wrong: wrong(page),
    isFaint: !isUsed(page),
    ...(page.kind === "sheet" && { title: page.place.file }),
  }));
  const notes = value?.layouts.notes ?? [];
  return (
    <div class="tables" aria-busy={!isCurrent || editing.isBusy}>
      <SheetTabs tabs={tabs} current={page.id} label={t("tables-sheets")} onChoose={choose}>
        {page.kind === "sheet" ? (
          <SheetEditor
            key={page.id}
            {...{ editing, id: page.place, name: page.label, sheet: page.sheet, readOnly: page.readOnly }}
            selection={selections[page.id] ?? firstSelection(page.sheet)}
            onSelect={(selection) => select(page.id, selection)}
          />
        ) : page.kind === "table" && page.sheet ? (
          <ReadOnlySheet
            key={page.id}
            sheet={page.sheet}
            name={page.label}
            status={t("tables-written-in", { file: baseName(page.file) })}
          />
        ) : (
          <p class="tables-empty">{page.kind === "table" ? t("tables-has-mistakes") : page.error}</p>
        )}
      </SheetTabs>
      {notes.length > 0 && (
        <details class="tables-notes">
          <summary>{t("tables-notes", { count: notes.length })}</summary>
          <ul lang="en">
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
