import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useErrorBoundary, useRef } from "preact/hooks";
import type { Session } from "turnwright";
import { failureOf } from "../failure.js";
import { FailureView } from "../answer/failure-view.js";
import { Headline } from "../answer/headline.js";
import { EditorPane } from "../editor/index.js";
import { listOf, t } from "../i18n.js";
import { ParamsPanel } from "../params/params-panel.js";
import { PlayPane } from "../play/play-pane.js";
import type { Files } from "../project.js";
import { AskPane } from "../questions/ask-pane.js";
import { TablesPane } from "../tables/index.js";
import { Button } from "../ui/button.js";
import { attempt } from "../ui/notices.js";
import type { Desk, Tab } from "./desk.js";
import { downloadFiles } from "./top-bar.js";

export function Workspace({ desk, session }: { desk: Desk; session?: Session }) {
  const [tab, project, focus] = [desk.tab.value, desk.work.project.value, desk.focus.value];
  const onEdit = useCallback((changed: Files) => desk.work.edit(changed), [desk]);
  return (
    <div class="workspace">
      <ParamsPanel desk={desk} />
      <main>
        <Banners desk={desk} />
        <div class="layers">
          <Pane name="ask" shown={tab}>
            <AskPane desk={desk} />
          </Pane>
          <Pane name="play" shown={tab}>
            <PlayPane desk={desk} />
          </Pane>
          <Pane name="rules" shown={tab}>
            {session && <EditorPane project={project} session={session} onEdit={onEdit} focus={focus.rules} />}
          </Pane>
          <Pane name="tables" shown={tab}>
            {session && <TablesPane project={project} session={session} onEdit={onEdit} focus={focus.tables} />}
          </Pane>
        </div>
        <Headline desk={desk} isSeen={tab === "rules" || tab === "tables"} />
      </main>
    </div>
  );
}

/** A pane is made when it is first shown. Behind another it keeps its state and its last props, and so does no work. */
function Pane({ name, shown, children }: { name: Tab; shown: Tab; children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((error) => console.error(error));
  const content = useRef<ComponentChildren>(null);
  if (name === shown) content.current = children;
  return (
    <div id={`pane-${name}`} class="pane" role="tabpanel" aria-labelledby={`tab-${name}`} inert={name !== shown}>
      {error ? (
        <FailureView failure={failureOf(error)}>
          <Button label={t("studio-retry")} icon="restart" onClick={retry} />
        </FailureView>
      ) : (
        content.current
      )}
    </div>
  );
}

/** What puts the user's work at risk, until it is dealt with. */
function Banners({ desk: { work, autosave, disk } }: { desk: Desk }) {
  const hasFailed = autosave.status.value === "failed";
  useEffect(() => {
    const warn = (event: Event): void => void (hasFailed && disk.unsaved.peek().length && event.preventDefault());
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [hasFailed]);
  return (
    <>
      {hasFailed && (
        <div class="error banner" role="alert">
          <p>{t("work-not-stored")}</p>
          <Button label={t("work-download")} icon="download" onClick={() => downloadFiles(work)} />
        </div>
      )}
      {disk.needsPermission.value && (
        <div class="error banner calm" role="status">
          <p>{t("disk-permission")}</p>
          <Button label={t("disk-reconnect")} onClick={() => attempt("open-failed", () => disk.reconnect())} />
        </div>
      )}
      {disk.missing.value.length > 0 && (
        <p class="error banner" role="alert">
          {t("disk-missing", { files: listOf(disk.missing.value) })}
        </p>
      )}
      {Object.keys(disk.conflicts.value).map((file) => (
        <div key={file} class="error banner" role="alert">
          <p>{t("disk-conflict", { file })}</p>
          <Button label={t("disk-take")} onClick={() => disk.resolve(file, "disk")} />
          <Button label={t("disk-keep")} onClick={() => disk.resolve(file, "mine")} />
        </div>
      ))}
    </>
  );
}
