import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { nextDiagnostic } from "@codemirror/lint";
import { openSearchPanel } from "@codemirror/search";
import type { Command } from "@codemirror/view";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { folderOf } from "../files/paths.js";
import { language, t } from "../i18n.js";
import type { PaneProps } from "../project.js";
import { Editor } from "./editor.js";
import "./editor.css";
import "./code.css";

type Parts = { editor: Editor };

export function EditorPane(props: PaneProps) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useMemo(() => new Editor(props), [props.project.game]);
  useLayoutEffect(() => {
    host.current?.append(editor.view.dom);
    return () => editor.destroy();
  }, [editor]);
  // A later effect could put back the file as it was before the next key.
  useLayoutEffect(() => editor.follow(props));
  useLayoutEffect(() => editor.configure(), [editor, language.value]);
  useLayoutEffect(() => props.focus && editor.goTo(props.focus), [props.focus]);
  return (
    <div class="editor">
      <div class="editor-bar">
        <Files editor={editor} />
        <Tools editor={editor} />
      </div>
      <Notice editor={editor} />
      <div class="editor-host" ref={host} />
      <Status editor={editor} />
    </div>
  );
}

function Files({ editor }: Parts) {
  const [texts, found] = [editor.texts.value, editor.diagnosis.value];
  const files = new Set([editor.project.game, ...texts.map(({ file }) => file), editor.file.value]);
  const mistakes = found instanceof Error ? [] : (found?.mistakes ?? []);
  const folder = folderOf(editor.project.game);
  return (
    <div class="editor-files" role="group" aria-label={t("editor-files")}>
      {[...files].map((file) => {
        const count = mistakes.filter((mistake) => mistake.file === file).length;
        return (
          <button key={file} type="button" aria-pressed={file === editor.file.value} onClick={() => editor.show(file)}>
            {file.startsWith(folder) ? file.slice(folder.length) : file}
            {!editor.project.files[file] && <span class="note">{t("editor-built-in")}</span>}
            {count > 0 && (
              <span class="editor-count" role="img" aria-label={t("editor-mistakes", { count })}>
                {count}
              </span>
            )}
          </button>
        );
      })}
    </div>
  );
}

function Tools({ editor }: Parts) {
  const state = editor.state.value;
  const tool = (id: string, path: string, command: Command, isEnabled: boolean) => (
    <button
      type="button"
      class="button quiet"
      title={t(id)}
      aria-label={t(id)}
      disabled={!isEnabled}
      onClick={() => {
        editor.view.focus();
        command(editor.view);
      }}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={path} />
      </svg>
    </button>
  );
  return (
    <div class="editor-tools">
      {tool("editor-undo", "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-4", undo, undoDepth(state) > 0)}
      {tool("editor-redo", "m15 5 5 5-5 5m5-5H9a5 5 0 0 0 0 10h4", redo, redoDepth(state) > 0)}
      {tool("editor-search", "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M20 20l-4.8-4.8", openSearchPanel, true)}
    </div>
  );
}

/** Why the file can't be edited. */
function Notice({ editor }: Parts) {
  const text = editor.texts.value.find(({ file }) => file === editor.file.value);
  if (!editor.state.value.readOnly) return null;
  if (text?.built_in) return <p class="editor-notice">{t("editor-built-in-notice")}</p>;
  if (!text) return editor.isStale.value ? null : <p class="editor-notice">{t("editor-unreadable")}</p>;
  return (
    <p class="editor-notice">
      {t("editor-encoding", { encoding: text.guessed_encoding ?? "UTF-16" })}
      <button type="button" class="button" disabled={editor.isStale.value} onClick={() => editor.convert()}>
        {t("editor-convert")}
      </button>
    </p>
  );
}

function Status({ editor }: Parts) {
  const found = editor.diagnosis.value;
  const { mistakes = [], warnings = [] } = found instanceof Error ? {} : (found ?? {});
  const first = mistakes[0] ?? warnings[0];
  const verdict = !found
    ? "checking"
    : found instanceof Error
      ? "failed"
      : mistakes.length
        ? "mistakes"
        : warnings.length
          ? "warnings"
          : "sound";
  const words = t(`editor-${verdict}`, {
    count: mistakes.length || warnings.length,
    why: found instanceof Error ? found.message : "",
  });
  const goToNext = (): void => {
    editor.view.focus();
    if (nextDiagnostic(editor.view) || !first?.file) return;
    editor.goTo({ file: first.file, line: first.line ?? 1, column: first.column ?? 1 });
  };
  return (
    <div class="editor-status" data-check={editor.isStale.value ? "stale" : verdict}>
      <span class={`editor-verdict ${verdict}`} role="status">
        {first ? (
          <button type="button" title={t("editor-next")} onClick={goToNext}>
            <b>{words}</b> {first.file && first.file !== editor.file.value && `${first.file}: `}
            <span lang="en">
              {first.message.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}
            </span>
          </button>
        ) : (
          words
        )}
      </span>
      <span class="editor-keys">{t("editor-keys")}</span>
      <span class="editor-place">{t("editor-place", editor.cursor())}</span>
    </div>
  );
}
