import { useEffect, useState } from "preact/hooks";
import type { Failure, Reply } from "turnwright";
import { failureOf } from "../failure.js";
import { FailureView } from "../answer/failure-view.js";
import { engine } from "../engine.js";
import { download } from "../files/download.js";
import { stemOf } from "../files/paths.js";
import { Frame } from "../frame/frame.js";
import { language, t } from "../i18n.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";

const SECONDS_TO_CHECK = 60;

interface Props {
  name: string;
  log: string;
  onBack(): void;
}

/** Checks a log against the rules that it holds, and shows its replay. */
export function LogView({ name, log, onBack }: Props) {
  const [{ page, failure }, setResult] = useState<{ page?: Reply<"view">; failure?: Failure }>({});
  const lang = language.value;
  useEffect(() => {
    const leaving = new AbortController();
    const request = { do: "view", log, lang, limits: { max_time: SECONDS_TO_CHECK } } as const;
    engine
      .then((engine) => engine.ask(request, { signal: leaving.signal }))
      .then(
        (page) => setResult({ page }),
        (error) => leaving.signal.aborted || setResult({ failure: failureOf(error) }),
      );
    return () => leaving.abort();
  }, [log, lang]);
  return (
    <div class="log-view">
      <div class="way-back">
        <Button label={t("studio-back")} icon="back" look="quiet" onClick={onBack} />
        <b>{name}</b>
        <p role="status" class={page?.objection ? "verdict wrong" : "verdict"}>
          {page && <Icon name={page.objection ? "warning" : "check"} />}
          {page ? t(page.objection ? "log-rejected" : "log-genuine") : !failure && t("log-checking")}
        </p>
        {page && (
          <Button label={t("answer-page")} icon="download" onClick={() => download(stemOf(name), "html", page.html)} />
        )}
      </div>
      <div class="stage">
        {page && <Frame html={page.html} title={t("answer-replay")} />}
        {failure && <FailureView failure={failure} />}
      </div>
    </div>
  );
}
