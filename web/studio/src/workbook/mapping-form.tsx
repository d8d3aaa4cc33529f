/** The choices for one table: its sheet, its header, and a heading for each column. */

import type { ComponentChildren } from "preact";
import { t } from "../i18n.js";
import { columnLetters } from "../tables/cells.js";
import { columnLabel } from "../tables/words.js";
import { SCALES, type Mapping } from "./guess.js";
import { withColumn, type Choices, type Plan, type TableChoice } from "./plan.js";
import { headerRows, headings, type Source } from "./source.js";
import { isNeeded } from "./template.js";

const ENCODINGS = ["gbk", "big5", "shift_jis", "euc-kr", "windows-1251", "windows-1252"];

export interface MappingProps {
  plan: Plan;
  /** The table's index. */
  index: number;
  sources: Source[];
  choices: Choices;
  encodings: Record<string, string>;
  onChoices(choices: Choices): void;
  onEncoding(path: string, encoding: string): void;
}

type Basis = "same" | "similar" | "chosen" | "missing";

export function MappingForm({ plan, index, sources, choices, encodings, onChoices, onEncoding }: MappingProps) {
  const [table, mapping, choice] = [plan.template.tables[index], plan.mappings[index], plan.tableChoices[index]];
  if (!table) return null;
  const choose = (choice: TableChoice) => onChoices({ ...choices, tables: { ...choices.tables, [index]: choice } });
  const basisOf = (chosen: unknown) => (chosen === undefined ? "same" : "chosen");
  const path = mapping?.source.path ?? "";
  const encoding = encodings[path] ?? mapping?.source.file.guessed_encoding?.toLowerCase();

  return (
    <div class="panel workbook-form">
      <Choice
        label={t("workbook-sheet")}
        value={mapping?.source.id ?? ""}
        basis={basisOf(choice?.source)}
        options={[
          ...sources.map(({ id, label }) => [id, label] as const),
          ...(table.isOptional ? [["", t("workbook-no-sheet")] as const] : []),
        ]}
        onChoose={(source) => choose({ source })}
      />
      {encoding && (
        <Choice
          label={t("workbook-encoding")}
          value={encoding}
          basis={encodings[path] ? "chosen" : "similar"}
          options={[...new Set([encoding, ...ENCODINGS])].sort().map((name) => [name, name.toUpperCase()])}
          onChoose={(encoding) => onEncoding(path, encoding)}
        />
      )}
      {mapping && (
        <>
          <Choice
            label={t("workbook-header-row")}
            value={mapping.headerRow}
            basis={basisOf(choice?.headerRow)}
            options={headerRows(mapping.source.sheet).map((row) => [row, rowLabel(mapping, row)])}
            onChoose={(row) => choose({ source: choice?.source, headerRow: Number(row) })}
          />
          <h3>{t("workbook-columns")}</h3>
          {table.columns.map((column, at) => {
            const [match, scale] = [mapping.matches[at], plan.scales[index]?.[column.name]];
            const fallback =
              column.default === null ? t("workbook-none") : t("workbook-default", { value: column.default });
            const offered = [...headings(mapping.source.sheet, mapping.headerRow)];
            return (
              <Choice
                key={at}
                label={columnLabel(column)}
                value={match?.column ?? 0}
                basis={match?.basis ?? (isNeeded(column) ? "missing" : undefined)}
                options={[
                  [0, isNeeded(column) ? t("workbook-choose") : fallback],
                  ...offered.map(([column, heading]) => [column, `${columnLetters(column)} · ${heading}`] as const),
                ]}
                onChoose={(column) => choose(withColumn(choice, at, Number(column)))}
              >
                {match && scale !== undefined && (
                  <Choice
                    label={t("workbook-scale")}
                    value={scale}
                    basis={choice?.scales?.[column.name] ? "chosen" : scale === 1 ? "same" : "similar"}
                    options={SCALES.map((scale) => [scale, scale === 1 ? t("workbook-scale-one") : String(scale)])}
                    onChoose={(scale) =>
                      choose({ ...choice, scales: { ...choice?.scales, [column.name]: Number(scale) } })
                    }
                  />
                )}
              </Choice>
            );
          })}
        </>
      )}
    </div>
  );
}

function rowLabel({ source }: Mapping, row: number): string {
  const texts = [...source.sheet.row(row).values()].slice(0, 4).map(({ text }) => text.slice(0, 20));
  return `${row} · ${texts.join(", ")}`;
}

interface ChoiceProps {
  label: string;
  value: string | number;
  options: (readonly [value: string | number, label: string])[];
  basis: Basis | undefined;
  onChoose(value: string): void;
  /** A choice that follows from this one. */
  children?: ComponentChildren;
}

function Choice({ label, value, options, basis, onChoose, children }: ChoiceProps) {
  return (
    <>
      <label class="workbook-choice">
        <span>{label}</span>
        <select
          class="field"
          aria-label={label}
          aria-description={basis && basis !== "chosen" ? t(`workbook-basis-${basis}`) : undefined}
          aria-invalid={basis === "missing"}
          data-unset={!basis}
          value={String(value)}
          onChange={(event) => onChoose(event.currentTarget.value)}
        >
          {options.map(([value, label]) => (
            <option key={value} value={String(value)}>
              {label}
            </option>
          ))}
        </select>
        {basis && basis !== "chosen" && (
          <span class="workbook-tag" data-basis={basis}>
            {t(`workbook-basis-${basis}`)}
          </span>
        )}
      </label>
      {children && <div class="workbook-subchoice">{children}</div>}
    </>
  );
}
