/** The first step: choosing the rules. */

import { t } from "../i18n.js";
import { columnLabel } from "../tables/words.js";
import { guessTables, isComplete } from "./guess.js";
import type { Source } from "./source.js";
import { isNeeded, type Template } from "./template.js";

interface Props {
  templates: Template[];
  sources: Source[];
  chosen: number;
  suggested: number;
  onChoose(index: number): void;
}

export function TemplateStep({ templates, sources, chosen, suggested, onChoose }: Props) {
  return (
    <div class="workbook-templates" role="radiogroup" aria-labelledby="workbook-heading">
      {templates.map((template, index) => {
        const mappings = guessTables(template, sources);
        return (
          <label key={index} class="panel workbook-template">
            <span class="workbook-template-title">
              <input type="radio" name="template" checked={index === chosen} onChange={() => onChoose(index)} />
              <b>{template.title}</b>
              {index === suggested && sources.length > 0 && <span class="workbook-tag">{t("workbook-suggested")}</span>}
            </span>
            <span>{template.sentence}</span>
            {template.tables.map((table, at) => {
              const mapping = mappings[at];
              const isFound = mapping && isComplete(mapping, table);
              const missing = t(table.isOptional ? "workbook-optional" : "workbook-not-found");
              return (
                <span key={at} class="workbook-needs">
                  <b>{table.label}</b>
                  <span data-found={!!isFound}>
                    {isFound ? t("workbook-found", { sheet: mapping.source.label }) : sources.length > 0 && missing}
                  </span>
                  <span class="note">{table.columns.filter(isNeeded).map(columnLabel).join(" · ")}</span>
                </span>
              );
            })}
          </label>
        );
      })}
    </div>
  );
}
