/** The last step: who fights, with a first answer. */

import type { Session } from "turnwright";
import { textOf } from "../files/bytes.js";
import { baseName } from "../files/paths.js";
import { language, t } from "../i18n.js";
import { useLatest } from "../tables/use-latest.js";
import type { Picked } from "./lineups.js";
import type { Choices } from "./plan.js";
import { isAmiss, type Reading } from "./reading.js";
import type { Lineup } from "./template.js";

const FIRST_QUESTION = "sim -n 2000 --seed 1";
const MAX_SECONDS = 10;

interface Props {
  session: Session;
  reading: Reading;
  choices: Choices;
  onChoices(choices: Choices): void;
  onShowTable(index: number): void;
}

export const isPlayable = (reading: Reading) =>
  reading.layouts.mistakes.length === 0 &&
  reading.picks.every((picked) => picked?.keys.length) &&
  reading.plan.mappings.every((_, table) => !isAmiss(reading, table));

export function LineupStep({ session, reading, choices, onChoices, onShowTable }: Props) {
  const { plan, project, picks, layouts } = reading;
  const answer = useLatest(async () => {
    const options = { line: FIRST_QUESTION, lang: language.value, limits: { max_time: MAX_SECONDS } };
    return isPlayable(reading) ? (await session.send({ do: "command", ...project, ...options })).headline : undefined;
  }, [reading]);
  const amiss = plan.template.tables.flatMap(({ label }, index) => (isAmiss(reading, index) ? [{ label, index }] : []));
  const isEmpty = picks.some((picked) => picked?.keys.length === 0);
  const fault =
    amiss.length === 0 && (isEmpty ? t("workbook-empty-lineup") : (layouts.mistakes[0]?.message ?? answer.error));

  return (
    <div class="workbook-last">
      <div class="workbook-lineups">
        {plan.template.lineups.map((lineup, index) => {
          const onChoose = (keys: string[]) =>
            onChoices({ ...choices, lineups: { ...choices.lineups, [index]: keys } });
          const [picked, isGuess] = [picks[index], choices.lineups[index] === undefined];
          return picked && <LineupField key={index} {...{ lineup, picked, isGuess, onChoose }} />;
        })}
      </div>
      {amiss.map(({ label, index }) => (
        <p key={index} class="error">
          {t("workbook-table-amiss", { table: label })}{" "}
          <button type="button" class="grid-link" onClick={() => onShowTable(index)}>
            {t("workbook-show-table")}
          </button>
        </p>
      ))}
      {fault && <p class="error">{fault}</p>}
      {amiss.length === 0 && !fault && (
        <div class="panel workbook-answer" aria-busy={!answer.isCurrent}>
          <h3>{t("workbook-first-answer")}</h3>
          <p role="status">{answer.value ?? t("workbook-working")}</p>
          <p class="note">{t("workbook-first-answer-note")}</p>
        </div>
      )}
      {layouts.notes.map((note) => (
        <p key={note} class="note" lang="en">
          {note}
        </p>
      ))}
      {amiss.length === 0 && (
        <details class="panel workbook-file">
          <summary>{t("workbook-game-file", { file: baseName(project.game) })}</summary>
          <pre>{textOf(project.files[project.game] ?? new Uint8Array())}</pre>
        </details>
      )}
    </div>
  );
}

interface FieldProps {
  lineup: Lineup;
  picked: Picked;
  isGuess: boolean;
  onChoose(keys: string[]): void;
}

function LineupField({ lineup, picked: { candidates, keys, group }, isGuess, onChoose }: FieldProps) {
  const isList = lineup.size !== undefined;
  const labelOf = (key: string) => candidates.find((candidate) => candidate.key === key)?.label ?? key;
  const offered = candidates.filter(({ key }) => !(isList && lineup.isDistinct && keys.includes(key)));
  const onChange = ({ currentTarget: select }: { currentTarget: HTMLSelectElement }) => {
    onChoose(isList ? [...keys, select.value] : [select.value]);
    if (isList) select.value = "";
  };
  return (
    <section class="panel workbook-lineup" aria-label={lineup.label}>
      <h3>
        {lineup.label} {isGuess && <span class="workbook-tag">{t("workbook-basis-same")}</span>}
      </h3>
      {isList && (
        <ul>
          {keys.map((key, at) => (
            <li key={at}>
              <button
                type="button"
                class="workbook-chip"
                aria-label={t("workbook-remove", { name: labelOf(key) })}
                onClick={() => onChoose(keys.filter((_, other) => other !== at))}
              >
                {labelOf(key)} <span aria-hidden="true">×</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <select
        class="field"
        aria-label={isList ? t("workbook-add") : lineup.label}
        value={isList ? "" : keys[0]}
        onChange={onChange}
      >
        {isList && <option value="">{t("workbook-add")}</option>}
        {offered.map(({ key, label }) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </select>
      {isGuess && (
        <p class="note">{group ? t("workbook-by-group", { heading: group.heading }) : t("workbook-by-order")}</p>
      )}
    </section>
  );
}
