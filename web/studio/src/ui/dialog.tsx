import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n.js";
import { Button } from "./button.js";

interface Content {
  /** A message's id. */
  title: string;
  body(close: () => void): ComponentChildren;
}

const shown = signal<Content | undefined>(undefined);

export function showDialog(content: Content): void {
  shown.value = content;
}

export function clearDialog(): void {
  shown.value = undefined;
}

export function Dialog() {
  const element = useRef<HTMLDialogElement>(null);
  const content = shown.value;
  useLayoutEffect(() => content && element.current?.showModal(), [content]);
  if (!content) return null;
  const close = (): void => element.current?.close();
  return (
    <dialog ref={element} class="dialog" aria-labelledby="dialog-title" onClose={clearDialog}>
      <div class="dialog-head">
        <h2 id="dialog-title">{t(content.title)}</h2>
        <Button label={t("studio-close")} icon="close" look="quiet bare" onClick={close} />
      </div>
      <div class="dialog-body" tabIndex={0}>
        {content.body(close)}
      </div>
    </dialog>
  );
}
