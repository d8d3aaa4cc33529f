import { useEffect, useRef } from "preact/hooks";
import { Frame } from "../frame/frame.js";
import { hasMessage, t } from "../i18n.js";
import type { Desk } from "../shell/desk.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import type { Asker } from "./asker.js";
import { CommandBar } from "./command-bar.js";
import { FailureView } from "./failure-view.js";

/** The answer, or the replay that was opened from it. The answer stays below that, just as the reader left it. */
export function AnswerView({ desk }: { desk: Desk }) {
  const { main, replay } = desk.inquiry;
  const isWatching = replay.status.value !== "idle";
  const front = isWatching ? replay : main;
  const root = useRef<HTMLDivElement>(null);
  useEffect(
    () => void (isWatching && root.current?.querySelector<HTMLElement>(".way-back button")?.focus()),
    [isWatching],
  );
  const goBack = (): void => {
    replay.clear();
    requestAnimationFrame(() => root.current?.querySelector("iframe")?.focus());
  };
  return (
    <div ref={root} class="answer" data-answer={front.status.value}>
      <div class="layers">
        <div class="stage" inert={isWatching}>
          <Result desk={desk} asker={main} onRun={(line) => desk.inquiry.openReplay(line)} />
        </div>
        {isWatching && (
          <div class="log-view">
            <div class="way-back">
              <Button label={t("answer-back")} icon="back" look="quiet" onClick={goBack} />
            </div>
            <div class="stage">
              <Result desk={desk} asker={replay} />
            </div>
          </div>
        )}
      </div>
      <CommandBar desk={desk} asker={front} />
    </div>
  );
}

function Result({ desk, asker, onRun }: { desk: Desk; asker: Asker; onRun?(line: string): void }) {
  const [status, answer, failure] = [asker.status.value, asker.answer.value, asker.failure.value];
  const again = <Button label={t("answer-again")} icon="restart" onClick={() => asker.again()} />;
  const topic = onRun ? (desk.inquiry.filled.value?.form.name ?? desk.work.question.value.form) : "run";
  // Another question's answer would mislead, even for a moment.
  const page = status !== "stopped" && answer?.topic === topic ? answer?.reply.html : undefined;
  if (status === "idle") return <Unasked desk={desk} />;
  return (
    <>
      {page && (
        <div class={status === "working" ? "answer-page stale" : "answer-page"} inert={Boolean(failure)}>
          <Frame html={page} title={t(onRun ? "answer-title" : "answer-replay")} topic={topic} onRun={onRun} />
        </div>
      )}
      {failure && status !== "stopped" && (
        <FailureView failure={desk.withMistakes(failure)} wayTo={(place) => desk.wayTo(place)}>
          {failure.kind !== "bad_input" && again}
          {Object.keys(desk.work.values.value).length > 0 && (
            <Button label={t("answer-reset")} icon="undo" onClick={() => (desk.work.set.value = {})} />
          )}
        </FailureView>
      )}
      {status === "stopped" && (
        <div class="outcome empty">
          <h2>{t("answer-stopped")}</h2>
          {again}
        </div>
      )}
      {status === "working" && !page && !failure && <Skeleton />}
      {status === "working" && <Working asker={asker} />}
    </>
  );
}

/** Why the form makes no question. */
function Unasked({ desk }: { desk: Desk }) {
  const [filled, mistakes] = [desk.inquiry.filled.value, desk.inquiry.game.value?.mistakes];
  if (mistakes?.length) {
    const failure = { kind: "bad_input" as const, message: "", advice: [], mistakes };
    return <FailureView failure={failure} wayTo={(place) => desk.wayTo(place)} />;
  }
  return (
    <div class="outcome empty">
      <span class="emblem">
        <Icon name="info" />
      </span>
      {filled?.lack && <h2>{t(filled.lack)}</h2>}
      {filled?.lack && <p>{t(`${filled.lack}.about`)}</p>}
    </div>
  );
}

function Skeleton() {
  return (
    <div class="skeleton" aria-hidden="true">
      <i />
      <i />
      <i />
      <i />
      <i />
    </div>
  );
}

function Working({ asker }: { asker: Asker }) {
  const progress = asker.progress.value;
  const id = progress && `progress.${progress.what}`;
  const count = progress && id && hasMessage(id) ? t(id, { done: progress.done }) : t("answer-working");
  const share = progress?.total ? Math.min(progress.done / progress.total, 1) : undefined;
  return (
    <div class="working">
      <span>{count}</span>
      <div class="track" role="progressbar" aria-label={t("answer-working")} aria-valuenow={share && share * 100}>
        <div class={share === undefined ? "fill endless" : "fill"} style={{ width: `${(share ?? 0.3) * 100}%` }} />
      </div>
      <Button label={t("answer-stop")} icon="stop" onClick={() => asker.stop()} />
    </div>
  );
}
