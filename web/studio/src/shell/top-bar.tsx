import { zipSync } from "fflate";
import { useEffect } from "preact/hooks";
import { download } from "../files/download.js";
import { language, listOf, t } from "../i18n.js";
import { isDark, toggleTheme } from "../ui/appearance.js";
import { editsMade } from "../tables/editing.js";
import { Button } from "../ui/button.js";
import { Icon, type IconName } from "../ui/icon.js";
import { attempt, notify } from "../ui/notices.js";
import { Tabs } from "../ui/tabs.js";
import { canUseDisk } from "../work/disk.js";
import { filesToShare, sharedPage } from "../work/share.js";
import type { WorkState } from "../work/state.js";
import { titleOf, type Work } from "../work/work.js";
import { TABS, type Desk, type Tab } from "./desk.js";

const ICONS: Record<Tab, IconName> = { ask: "chart", play: "play", rules: "code", tables: "table" };

export function TopBar({ desk }: { desk?: Desk }) {
  const other = language.value === "en" ? "zh" : "en";
  return (
    <header class="top-bar">
      <div class="identity">
        <a class="brand" href="#gallery" title={t("studio-home")} aria-label={desk && t("studio-home")}>
          <span class="logo">
            <Icon name="chart" />
          </span>
          {desk ? <span class="crumb">{t("studio-home")}</span> : t("studio-name")}
        </a>
        {desk && <Title desk={desk} />}
      </div>
      {desk && <Sections desk={desk} />}
      <div class="actions">
        {desk && <FileActions desk={desk} />}
        <button id="language" type="button" class="button quiet" lang={other} onClick={() => (language.value = other)}>
          {other === "zh" ? "中文" : "English"}
        </button>
        <Button
          label={t(isDark.value ? "studio-light" : "studio-dark")}
          icon={isDark.value ? "sun" : "moon"}
          look="quiet bare"
          onClick={toggleTheme}
        />
      </div>
    </header>
  );
}

function Title({ desk: { work, autosave, disk } }: { desk: Desk }) {
  const [link, stored] = [work.link.value, autosave.status.value];
  const onDisk = link && (disk.unsaved.value.length ? "unsaved" : "watching");
  return (
    <div class="work-title" data-stored={stored}>
      <h1 tabIndex={-1}>{titleOf(work.origin)}</h1>
      <p class="note">
        {t(`work-status.${stored === "failed" ? stored : (onDisk ?? stored)}`, { file: work.project.value.game })}
      </p>
    </div>
  );
}

function Sections({ desk }: { desk: Desk }) {
  const tab = desk.tab.value;
  return (
    <Tabs
      prefix="tab"
      label={t("studio-sections")}
      names={TABS}
      selected={tab}
      onSelect={(tab) => (desk.tab.value = tab)}
      panel={`pane-${tab}`}
    >
      {(name) => (
        <>
          <Icon name={ICONS[name]} /> {t(`tab-${name}`)}
        </>
      )}
    </Tabs>
  );
}

function FileActions({ desk: { work, disk } }: { desk: Desk }) {
  const save = () => attempt("disk-failed", () => editsMade().then(() => disk.save()));
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "s") return;
      event.preventDefault();
      if (canUseDisk) void save();
      else void downloadFiles(work);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [disk]);
  const share = () => attempt("work-share-failed", () => editsMade().then(() => downloadPage(work.state)));
  return (
    <>
      {canUseDisk && (
        <Button label={t("work-save")} title={t("work-save.about")} icon="save" look="quiet terse" onClick={save} />
      )}
      <Button
        label={t("work-download")}
        title={t("work-download.about")}
        icon="download"
        look="quiet terse"
        onClick={() => downloadFiles(work)}
      />
      <Button label={t("work-share")} title={t("work-share.about")} icon="share" look="primary" onClick={share} />
    </>
  );
}

async function downloadPage(state: WorkState): Promise<void> {
  const files = await filesToShare(state);
  const file = download(state.name, "html", sharedPage(state, files));
  notify({ id: "work-shared", args: { file, files: listOf(Object.keys(files)) } });
}

export async function downloadFiles(work: Work): Promise<void> {
  await editsMade();
  const file = download(work.origin.name, "zip", zipSync(work.project.peek().files));
  notify({ id: "work-downloaded", args: { file, moved: Object.keys(work.values.peek()).length } });
}
