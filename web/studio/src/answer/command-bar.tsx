import { download } from "../files/download.js";
import { t } from "../i18n.js";
import type { Desk } from "../shell/desk.js";
import { Button } from "../ui/button.js";
import { showDialog } from "../ui/dialog.js";
import { attempt, notify } from "../ui/notices.js";
import type { Asker } from "./asker.js";

/** The command that gives the answer again, and the ways to take the answer away. */
export function CommandBar({ desk, asker }: { desk: Desk; asker: Asker }) {
  const status = asker.status.value;
  const answer = status === "ready" || status === "working" ? asker.answer.value : undefined;
  const reply = answer?.reply;
  const notes = [...new Set([...(reply?.notes ?? []), ...(desk.inquiry.game.value?.notes ?? [])])];
  const disabled = status !== "ready";
  const save = (extension: "html" | "json" | "jsonl", content = "") => {
    download(`${desk.work.origin.name}-${answer?.topic}`, extension, content);
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(reply?.command ?? "");
    notify({ id: "answer-copied" });
  };
  const showNotes = (): void => {
    showDialog({ title: "answer-notes-title", body: () => notes.map((note) => <pre key={note}>{note}</pre>) });
  };
  return (
    <div class="command-bar">
      <div class="command" title={t("answer-command")}>
        <span aria-hidden="true">$</span>
        <input id="command" readOnly aria-label={t("answer-command")} value={reply?.command ?? ""} />
        <Button
          label={t("answer-copy")}
          icon="copy"
          look="quiet"
          disabled={disabled}
          onClick={() => attempt("answer-copy-failed", copy)}
        />
      </div>
      {notes.length > 0 && (
        <Button label={t("answer-notes", { count: notes.length })} icon="info" look="quiet" onClick={showNotes} />
      )}
      {!disabled && reply?.answer.partial && (
        <Button label={t("answer-again")} icon="restart" look="quiet" onClick={() => asker.again()} />
      )}
      <Button
        label={t("answer-page")}
        title={t("answer-page.about")}
        icon="download"
        look="quiet"
        disabled={disabled}
        onClick={() => save("html", reply?.html)}
      />
      <Button
        label="JSON"
        title={t("answer-json")}
        icon="download"
        look="quiet"
        disabled={disabled}
        onClick={() => save("json", `${JSON.stringify(reply?.answer)}\n`)}
      />
      {reply?.log && (
        <Button
          label={t("answer-log")}
          title={t("answer-log.about")}
          icon="download"
          look="quiet"
          disabled={disabled}
          onClick={() => save("jsonl", reply.log)}
        />
      )}
    </div>
  );
}
