/** Short messages about what has just happened. */

import type { FluentVariable } from "@fluent/bundle";
import { signal } from "@preact/signals";
import { failureOf } from "../failure.js";
import { t } from "../i18n.js";
import { Button } from "./button.js";
import { Icon } from "./icon.js";

const MILLISECONDS_SHOWN = 8000;
const MOST_SHOWN = 3;

type Arguments = Record<string, FluentVariable>;

interface Notice {
  /** A message's id. */
  id: string;
  args?: Arguments;
  /** A problem stays until it is dismissed. */
  isProblem?: boolean;
  action?: { label: string; run(): void };
}

/** Why something can't be done, as a message for the user. */
export class Refusal extends Error {
  readonly args: Arguments | undefined;

  constructor(id: string, args?: Arguments) {
    super(id);
    this.args = args;
  }
}

const notices = signal<Notice[]>([]);

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ id }) => id !== notice.id), notice].slice(-MOST_SHOWN);
  if (!notice.isProblem) setTimeout(() => dismiss(notice), MILLISECONDS_SHOWN * (notice.action ? 2 : 1));
}

export function clearNotices(): void {
  notices.value = [];
}

function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Does something that the user asked for, and tells them if it fails. `failed` is a message that takes `$why`. */
export async function attempt(failed: string, action: () => Promise<unknown>): Promise<void> {
  try {
    await action();
  } catch (error) {
    const isPickerClosed = error instanceof DOMException && error.name === "AbortError";
    if (isPickerClosed) return;
    if (error instanceof Refusal) notify({ id: error.message, args: error.args, isProblem: true });
    else notify({ id: failed, args: { why: failureOf(error).message }, isProblem: true });
  }
}

export function Notices() {
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => {
        const { id, args, isProblem, action } = notice;
        const act = (): void => {
          dismiss(notice);
          action?.run();
        };
        return (
          <div key={id} class={isProblem ? "notice problem" : "notice"}>
            <Icon name={isProblem ? "warning" : "check"} />
            <p>{t(id, args)}</p>
            {action && <Button label={t(action.label)} onClick={act} />}
            <Button label={t("studio-dismiss")} icon="close" look="quiet bare" onClick={() => dismiss(notice)} />
          </div>
        );
      })}
    </div>
  );
}
