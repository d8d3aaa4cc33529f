/** From a workbook alone to a game: a template, a sheet for each of its tables, and the line-ups. */

import { useEffect, useRef } from "preact/hooks";
import type { Session } from "turnwright";
import { download } from "../files/download.js";
import { t } from "../i18n.js";
import type { Project } from "../project.js";
import "../tables/tables.css";
import type { Draft } from "./draft.js";
import { isPlayable, LineupStep } from "./lineup-step.js";
import { MappingForm } from "./mapping-form.js";
import { Preview } from "./preview.js";
import { isAmiss } from "./reading.js";
import { sampleWorkbook } from "./sample.js";
import { TemplateStep } from "./template-step.js";
import { useDraft } from "./use-draft.js";
import "./workbook.css";

interface Props {
  initial: Draft;
  session: Session;
  onDone(project: Project): void;
  onCancel(): void;
}

export function WorkbookStart({ initial, session, onDone, onCancel }: Props) {
  const draft = useDraft(session, initial);
  const { templates, sources, plan, reading, chosen, step, onStep: go } = draft;
  const template = templates?.[chosen];
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [step, !!template && !!sources]);
  if (!templates || !template || !sources) return <p class="tables-empty">{draft.errors[0] ?? t("tables-loading")}</p>;

  const steps = [t("workbook-step-template"), ...template.tables.map(({ label }) => label), t("workbook-step-lineups")];
  const [table, isLast] = [template.tables[step - 1], step === steps.length - 1];
  const kind = table ? "table" : isLast ? "lineups" : "template";
  const sampleName = t("workbook-sample-name");

  return (
    <div class="workbook" aria-busy={!draft.isCurrent || !draft.isKept}>
      <ol class="workbook-steps" aria-label={t("workbook-steps")}>
        {steps.map((label, index) => (
          <li key={index}>
            <button
              type="button"
              aria-current={index === step ? "step" : undefined}
              data-amiss={step > 0 && reading && isAmiss(reading, index - 1)}
              disabled={!plan}
              onClick={() => go(index)}
            >
              <span>{index + 1}</span> {label}
            </button>
          </li>
        ))}
      </ol>
      <div>
        <h2 id="workbook-heading" ref={heading} tabIndex={-1}>
          {t(`workbook-${kind}-heading`, { table: table?.label ?? "" })}
        </h2>
        <p class="workbook-lead">{t(`workbook-${kind}-lead`)}</p>
      </div>
      {draft.errors.map((error) => (
        <p key={error} class="error">
          {error}
        </p>
      ))}
      <div class="workbook-body" data-step={kind}>
        {kind === "template" && (
          <>
            <TemplateStep {...{ templates, sources, chosen }} suggested={draft.suggested} onChoose={draft.onTemplate} />
            <p class="workbook-sample">
              {t(plan ? "workbook-sample-offer" : "workbook-no-sheets")}
              {!plan && (
                <button
                  type="button"
                  class="button"
                  onClick={() => draft.onFiles({ [`${sampleName}.xlsx`]: sampleWorkbook(template) })}
                >
                  {t("workbook-use-sample")}
                </button>
              )}
              <button
                type="button"
                class="button"
                onClick={() => download(sampleName, "xlsx", sampleWorkbook(template))}
              >
                {t("workbook-download-sample")}
              </button>
            </p>
          </>
        )}
        {table && plan && <MappingForm {...{ ...draft, plan, sources }} index={step - 1} />}
        {table && reading && <Preview key={step} reading={reading} index={step - 1} editing={draft.editing} />}
        {isLast && reading && <LineupStep {...{ ...draft, session, reading }} onShowTable={(index) => go(index + 1)} />}
      </div>
      <div class="workbook-buttons">
        <button type="button" class="button quiet" onClick={onCancel}>
          {t("workbook-cancel")}
        </button>
        <span class="note">{t(draft.isEdited ? "workbook-edited" : "workbook-untouched")}</span>
        {step > 0 && (
          <button type="button" class="button" onClick={() => go(step - 1)}>
            {t("workbook-back")}
          </button>
        )}
        <button
          type="button"
          class="button primary"
          disabled={isLast ? !draft.isCurrent || !reading || !isPlayable(reading) : !plan}
          onClick={() => (isLast && reading ? onDone(reading.project) : go(step + 1))}
        >
          {t(isLast ? "workbook-finish" : "workbook-next")}
        </button>
      </div>
    </div>
  );
}
