import { useEffect, useState } from "preact/hooks";
import { LOCALES, language, t } from "../i18n.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { attempt, notify } from "../ui/notices.js";
import { forgetWork, recentWork, restoreWork, type Stored } from "../work/storage.js";
import { titleOf } from "../work/work.js";
import { exampleNamed } from "./games.js";

const FEW = 6;

/** The work that this browser has kept. */
export function Recent() {
  const [all, setAll] = useState<Stored[] | "unavailable">([]);
  const [showsAll, setShowsAll] = useState(false);
  const load = () => recentWork().then(setAll, () => setAll("unavailable"));
  useEffect(() => void load(), []);
  const change = (action: Promise<void>) => attempt("recent-failed", () => action.then(load));
  const forget = async (stored: Stored): Promise<void> => {
    await forgetWork(stored.id);
    const action = { label: "studio-undo", run: () => change(restoreWork(stored)) };
    notify({ id: "recent-forgotten", args: { name: titleOf(stored.state) }, action });
  };
  if (all === "unavailable") return <p class="error">{t("work-not-stored")}</p>;
  if (!all.length) return null;
  const dates = new Intl.DateTimeFormat(LOCALES[language.value], { dateStyle: "medium", timeStyle: "short" });
  return (
    <section class="shelf recent" aria-labelledby="shelf-recent">
      <h2 id="shelf-recent">{t("recent-title")}</h2>
      <ul>
        {all.slice(0, showsAll ? undefined : FEW).map((stored) => (
          <li key={stored.id}>
            <a class="card" href={`#work=${stored.id}`}>
              <span class="emblem">
                <Icon name={exampleNamed(stored.state.builtin)?.icon ?? "folder"} />
              </span>
              <h3>{titleOf(stored.state)}</h3>
              <p class="note">{dates.format(stored.changedAt)}</p>
            </a>
            <Button
              label={t("recent-forget", { name: titleOf(stored.state) })}
              icon="trash"
              look="quiet bare"
              onClick={() => change(forget(stored))}
            />
          </li>
        ))}
      </ul>
      {all.length > FEW && !showsAll && (
        <Button label={t("recent-all", { count: all.length })} look="quiet" onClick={() => setShowsAll(true)} />
      )}
    </section>
  );
}
