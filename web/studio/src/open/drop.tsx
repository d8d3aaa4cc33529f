import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { canUseDisk } from "../work/disk.js";
import { isOpening, open } from "./open.js";
import { fromDrop, fromHandles, fromInput } from "./sources.js";

/** Lets files be dropped anywhere. While they are over the page it covers the frames, which would swallow the drop. */
export function DropTarget() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragover" | "drop", act: (data: DataTransfer) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        act(event.dataTransfer);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    on("dragenter", () => setOver(true));
    on("dragover", () => setOver(true));
    on("drop", (data) => {
      setOver(false);
      void open(fromDrop(data));
    });
    const onFrame = ({ data }: MessageEvent): void => void (data?.turnwright === "drag" && setOver(true));
    addEventListener("message", onFrame, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div class="drop-cover" onDragLeave={() => setOver(false)} onPointerMove={() => setOver(false)}>
      <p>
        <Icon name="upload" /> {t("open-drop-now")}
      </p>
    </div>
  );
}

/** The browser's own pickers give handles, with which files can be watched and saved. Inputs give only their contents. */
export function OpenPanel() {
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const pickFiles = () =>
    canUseDisk ? open(showOpenFilePicker({ multiple: true }).then(fromHandles)) : files.current?.click();
  const pickFolder = () =>
    canUseDisk ? open(showDirectoryPicker().then((handle) => fromHandles([handle]))) : folder.current?.click();
  const onPicked = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    void open(fromInput(Array.from(input.files ?? [])));
    input.value = "";
  };
  return (
    <section class="open-panel" aria-labelledby="open-title" aria-busy={isOpening.value}>
      <span class="emblem">{isOpening.value ? <span class="spinner" /> : <Icon name="upload" />}</span>
      <h2 id="open-title">{t("open-title")}</h2>
      <p class="note">{t("open-title.about")}</p>
      <div class="open-buttons">
        <Button label={t("open-files")} icon="file" look="primary" onClick={pickFiles} />
        <Button label={t("open-folder")} icon="folder" onClick={pickFolder} />
      </div>
      <input ref={files} id="pick-files" type="file" multiple hidden onChange={onPicked} />
      <input ref={folder} id="pick-folder" type="file" {...{ webkitdirectory: true }} hidden onChange={onPicked} />
    </section>
  );
}
