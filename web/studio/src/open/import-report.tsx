import { hasMessage, t } from "../i18n.js";
import { Button } from "../ui/button.js";
import { showDialog } from "../ui/dialog.js";
import { Prose } from "../ui/prose.js";
import type { ImportReport } from "../work/state.js";

const MOST_ROWS = 500;

/** What the game lacks of its RPG Maker project. */
export function showImportReport({ leftOut, notes }: ImportReport): void {
  const kindOf = (kind: string) => (hasMessage(`import-kind.${kind}`) ? t(`import-kind.${kind}`) : kind);
  const body = (close: () => void) => (
    <>
      <p>{t("import-summary", { count: leftOut.length })}</p>
      <ul class="left-out">
        {leftOut.slice(0, MOST_ROWS).map(({ kind, place, what }, at) => (
          <li key={at}>
            <b>{kindOf(kind)}</b> <span class="note">{place}</span>
            <p>
              <Prose text={what} />
            </p>
          </li>
        ))}
      </ul>
      {leftOut.length > MOST_ROWS && <p class="note">{t("import-more", { count: leftOut.length - MOST_ROWS })}</p>}
      {notes.length > 0 && <h3>{t("import-notes")}</h3>}
      {notes.map((note, at) => (
        <p key={at} class="note">
          <Prose text={note} />
        </p>
      ))}
      <div class="dialog-actions">
        <Button label={t("import-continue")} look="primary" onClick={close} />
      </div>
    </>
  );
  showDialog({ title: "import-title", body });
}
