import "../ui/ui.css";
import "./shell.css";
import "../answer/answer.css";
import { useSignalEffect } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "turnwright";
import { failureOf } from "../failure.js";
import { quickSession } from "../engine.js";
import { Gallery } from "../gallery/gallery.js";
import { LOCALES, language, t } from "../i18n.js";
import { DropTarget } from "../open/drop.js";
import { LogView } from "../open/log.js";
import { isDark } from "../ui/appearance.js";
import { Dialog } from "../ui/dialog.js";
import { Notices } from "../ui/notices.js";
import { titleOf } from "../work/work.js";
import { WorkbookStart } from "../workbook/index.js";
import { endDraft, screen, show } from "./navigation.js";
import { TopBar } from "./top-bar.js";
import { Workspace } from "./workspace.js";

export function App() {
  const [session, setSession] = useState<Session>();
  const [whyNoEngine, setWhyNoEngine] = useState<string>();
  useEffect(() => void quickSession.then(setSession, (error) => setWhyNoEngine(failureOf(error).message)), []);
  useSignalEffect(() => {
    const current = screen.value;
    document.documentElement.lang = LOCALES[language.value];
    document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
    document.title = (current.kind === "work" ? `${titleOf(current.desk.work.origin)} · ` : "") + t("studio-name");
  });
  const current = screen.value;
  // The control that led here has gone, and the keyboard's place with it.
  useEffect(() => {
    scrollTo(0, 0);
    if (document.activeElement === document.body && location.hash) document.querySelector("h1")?.focus();
  }, [current]);

  const goHome = (): void => show({ kind: "gallery" });
  return (
    <div class="app" data-screen={current.kind}>
      <TopBar desk={current.kind === "work" ? current.desk : undefined} />
      {whyNoEngine && (
        <p class="error banner" role="alert">
          {t("studio-no-engine", { why: whyNoEngine })}
        </p>
      )}
      {current.kind === "gallery" && <Gallery />}
      {current.kind === "loading" && (
        <main class="outcome empty">
          <span class="spinner" />
          <h1 class="note">{t("studio-loading")}</h1>
        </main>
      )}
      {current.kind === "work" && <Workspace key={current.desk.key} desk={current.desk} session={session} />}
      {current.kind === "log" && (
        <main class="whole">
          <h1 class="unseen" tabIndex={-1}>
            {t("answer-replay")}
          </h1>
          <LogView key={current} name={current.name} log={current.log} onBack={goHome} />
        </main>
      )}
      {current.kind === "workbook" && session && (
        <main class="whole">
          <h1 class="unseen" tabIndex={-1}>
            {t("open-workbook")}
          </h1>
          <WorkbookStart
            key={current}
            initial={current.draft}
            session={session}
            onDone={(project) => endDraft(current.draft, project)}
            onCancel={() => endDraft(current.draft)}
          />
        </main>
      )}
      <Dialog />
      <Notices />
      <DropTarget />
    </div>
  );
}
