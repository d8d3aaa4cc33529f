import { t } from "../i18n.js";
import type { Desk } from "../shell/desk.js";
import { Button } from "../ui/button.js";

/** The answer in a sentence. It is seen below the rules and the tables, and is always there for a screen reader. */
export function Headline({ desk, isSeen }: { desk: Desk; isSeen: boolean }) {
  const { main, filled } = desk.inquiry;
  const [status, failure] = [main.status.value, main.failure.value];
  const count = failure ? (desk.withMistakes(failure).mistakes?.length ?? 0) : 0;
  const answer = status === "stopped" ? undefined : main.answer.value;
  const nothing = t(status === "working" ? "answer-working" : "answer-none");
  const sentence = count ? t("failure-mistakes", { count }) : failure ? nothing : (answer?.reply.headline ?? nothing);
  return (
    <div class={isSeen ? "headline" : "headline unseen"} data-status={status}>
      {isSeen && filled.value && <b>{t(`form-${filled.value.form.name}`)}</b>}
      <p id="headline" role="status">
        {sentence}
      </p>
      {isSeen && status === "working" && <span class="spinner" />}
      {isSeen && <Button label={t("answer-see")} icon="next" look="quiet" onClick={() => (desk.tab.value = "ask")} />}
    </div>
  );
}
