/** Opens what the user dropped or picked. */

import { signal } from "@preact/signals";
import { engine } from "../engine.js";
import { textOf } from "../files/bytes.js";
import { baseName, folderOf, stemOf } from "../files/paths.js";
import { listOf, t } from "../i18n.js";
import type { Files } from "../project.js";
import { screen, show, showWork } from "../shell/navigation.js";
import { Button } from "../ui/button.js";
import { showDialog } from "../ui/dialog.js";
import { attempt, notify } from "../ui/notices.js";
import { folderIn } from "../work/disk.js";
import { namedFiles } from "../work/named-files.js";
import { newWork, type DiskLink, type ImportReport } from "../work/state.js";
import type { Work } from "../work/work.js";
import { newDraft } from "../workbook/draft.js";
import { showImportReport } from "./import-report.js";
import { filesOfGame, recognise } from "./recognise.js";
import { read, readAll, type Entry, type Source } from "./sources.js";

export const isOpening = signal(false);

export function open(listing: Promise<Source> | Source): Promise<void> {
  return whileOpening(async () => {
    const found = await recognise(await listing);
    const { source } = found;
    const current = screen.peek();
    switch (found.kind) {
      case "games":
        return found.games.length > 1 ? askWhichGame(source, found.games) : openGame(source, found.games[0] ?? "");
      case "rpgmaker":
        return importProject(source, found.entries);
      case "log":
        return show({ kind: "log", name: baseName(found.entry.path), log: textOf(await read(found.entry)) });
      case "sheets": {
        const work = current.kind === "work" && !source.name ? current.desk.work : undefined;
        const paths = found.entries.map(({ path }) => path);
        const named = work ? await namedFiles(work.state, [...Object.keys(work.state.project.files), ...paths]) : [];
        const belongs = work && named.some((own) => paths.some((path) => baseName(path) === baseName(own)));
        return belongs ? addTables(work, found.entries, named) : startFromSheets(source, found.entries);
      }
    }
  });
}

async function whileOpening(action: () => Promise<void>): Promise<void> {
  isOpening.value = true;
  await attempt("open-failed", action);
  isOpening.value = false;
}

function askWhichGame(source: Source, games: string[]): void {
  const body = (close: () => void) => (
    <>
      <p class="note">{t("open-which.about")}</p>
      <div class="game-choices">
        {games.map((game) => {
          const choose = (): void => {
            close();
            void whileOpening(() => openGame(source, game));
          };
          return <Button key={game} label={game} icon="file" onClick={choose} />;
        })}
      </div>
    </>
  );
  showDialog({ title: "open-which", body });
}

async function openGame(source: Source, path: string): Promise<void> {
  const entries = filesOfGame(source, path);
  const files = await readAll(entries);
  const folder = source.folder && (await folderIn(source.folder, folderOf(path)));
  const name = stemOf(path) === "game" ? (folder?.name ?? source.name ?? "game") : stemOf(path);
  showWork(newWork(name, { game: baseName(path), files }, { link: linkTo(entries, files, folder) }), "new");
}

/** The game is not linked to the project's folder, which is never written to. */
async function importProject(source: Source, entries: Entry[]): Promise<void> {
  const reply = await (await engine).ask({ do: "import", files: await readAll(entries) });
  const imported = { leftOut: reply.left_out, notes: reply.notes } as ImportReport;
  const name = reply.title.replace(/\s*\(RPG Maker.*$/, "") || (source.name ?? "game");
  showWork(newWork(name, { game: reply.game, files: reply.files }, { imported }), "new");
  showImportReport(imported);
}

async function startFromSheets(source: Source, entries: Entry[]): Promise<void> {
  const files = await readAll(entries);
  const name = source.name ?? stemOf(entries[0]?.path ?? "");
  show({ kind: "workbook", draft: newDraft(name, files, linkTo(entries, files, source.folder)) });
}

/** A table that is dropped on an open game replaces the one of its name that the game reads, or joins the others. */
async function addTables(work: Work, dropped: Entry[], named: string[]): Promise<void> {
  const [before, linkBefore] = [work.project.peek(), work.link.peek()];
  const pathFor = (name: string) => named.find((path) => baseName(path) === baseName(name)) ?? name;
  const entries = dropped.map((entry) => ({
    ...entry,
    path: named.includes(entry.path) ? entry.path : pathFor(entry.path),
  }));
  const files = await readAll(entries);
  work.edit(files);
  const link = linkTo(entries, files);
  if (link && !linkBefore?.folder) {
    const [handles, known] = [
      { ...linkBefore?.handles, ...link.handles },
      { ...linkBefore?.known, ...link.known },
    ];
    work.link.value = { handles, known };
  }
  const undo = (): void => {
    const others = Object.entries(work.project.peek().files).filter(([path]) => !files[path]);
    work.project.value = { game: before.game, files: { ...before.files, ...Object.fromEntries(others) } };
    if (link && !linkBefore?.folder) work.link.value = linkBefore;
  };
  const args = { files: listOf(Object.keys(files)) };
  notify({ id: "open-tables-added", args, action: { label: "studio-undo", run: undo } });
}

function linkTo(entries: Entry[], files: Files, folder?: FileSystemDirectoryHandle): DiskLink | undefined {
  const link = { folder, handles: {} as DiskLink["handles"], known: {} as Record<string, Uint8Array> };
  for (const { path, handle } of entries) {
    if (handle && files[path]) [link.handles[path], link.known[path]] = [handle, files[path]];
  }
  return Object.keys(link.handles).length ? link : undefined;
}
