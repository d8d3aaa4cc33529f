import "./questions.css";
import { useState } from "preact/hooks";
import { AnswerView } from "../answer/answer-view.js";
import { t } from "../i18n.js";
import { checkNumber } from "../params/numbers.js";
import type { Desk } from "../shell/desk.js";
import { Button } from "../ui/button.js";
import { DraftField } from "../ui/draft.js";
import { Select } from "../ui/select.js";
import { Tabs } from "../ui/tabs.js";
import type { Field, Game, Values } from "./form.js";
import { drawSeed } from "./forms/common.js";
import { FORMS } from "./forms/index.js";

const NAMES = FORMS.map(({ name }) => name);

/** The questions, the chosen one's form, and its answer. */
export function AskPane({ desk }: { desk: Desk }) {
  const { inquiry, work } = desk;
  const [showsAll, setShowsAll] = useState(false);
  const [filled, game] = [inquiry.filled.value, inquiry.game.value];
  const selected = filled?.form.name ?? NAMES.find((name) => name === work.question.value.form) ?? "sim";
  const isPossible = !filled?.lack || ["lack-cell", "lack-value"].includes(filled.lack);
  const fields = filled && isPossible ? filled.fields : [];
  const views = (isExtra: boolean) =>
    fields
      .filter((field) => Boolean(field.isExtra) === isExtra)
      .map((field) => (
        <FieldView
          key={`${selected} ${field.name}`}
          field={field}
          game={game!}
          values={filled!.values}
          onEnter={(value) => inquiry.enter(field.name, value)}
        />
      ));
  return (
    <div class="ask">
      <Tabs
        prefix="form"
        label={t("ask-questions")}
        names={NAMES}
        selected={selected}
        onSelect={(name) => inquiry.choose(name)}
        panel="question"
        isManual
      >
        {(name) => t(`form-${name}`)}
      </Tabs>
      <div id="question" class="question" role="tabpanel" aria-labelledby={`form-${selected}`}>
        <form class="question-form" onSubmit={(event) => event.preventDefault()}>
          <div class="question-about">
            <h2>{t(`form-${selected}.question`)}</h2>
            <p class="note">{t(`form-${selected}.about`)}</p>
          </div>
          <div class="entries">
            {views(false)}
            {fields.length > 0 && (
              <button
                type="button"
                class="button quiet more"
                aria-expanded={showsAll}
                onClick={() => setShowsAll(!showsAll)}
              >
                {t("ask-options")}
              </button>
            )}
          </div>
          {showsAll && fields.length > 0 && <div class="entries extra">{views(true)}</div>}
        </form>
        <AnswerView desk={desk} />
      </div>
    </div>
  );
}

interface FieldProps {
  field: Field;
  game: Game;
  values: Values;
  onEnter(value: string): void;
}

function FieldView({ field, game, values, onEnter }: FieldProps) {
  const [id, value] = [`field-${field.name}`, values[field.name] ?? ""];
  const label = <label for={id}>{t(id)}</label>;
  if (field.kind === "flag") {
    return (
      <div class="entry flag">
        <input id={id} type="checkbox" checked={Boolean(value)} onChange={() => onEnter(value ? "" : "true")} />
        {label}
      </div>
    );
  }
  return (
    <div class={`entry ${field.kind}`}>
      {label}
      {field.kind === "choice" ? (
        <Select id={id} options={field.options(game, values)} value={value} onSelect={onEnter} />
      ) : field.kind === "text" ? (
        <DraftField
          id={id}
          value={value}
          onCommit={onEnter}
          placeholder={field.example}
          suggestions={field.suggestions?.(game, values)}
          isPatient
        />
      ) : (
        <DraftField
          id={id}
          value={value}
          onCommit={onEnter}
          check={(text) => checkNumber(text, field.bounds)}
          isNumber
        />
      )}
      {field.kind === "seed" && (
        <Button label={t("field-seed.another")} icon="dice" look="bare" onClick={() => onEnter(String(drawSeed()))} />
      )}
    </div>
  );
}
