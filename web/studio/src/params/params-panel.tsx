import "./params.css";
import { useMemo, useState } from "preact/hooks";
import type { ParamOutline } from "turnwright";
import { textOf } from "../files/bytes.js";
import { t } from "../i18n.js";
import { showImportReport } from "../open/import-report.js";
import type { Project } from "../project.js";
import type { Desk } from "../shell/desk.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { attempt, notify } from "../ui/notices.js";
import { Prose } from "../ui/prose.js";
import type { Work } from "../work/work.js";
import { Control, isPicker } from "./controls.js";

/** The game's params. On a phone they fold away. */
export function ParamsPanel({ desk }: { desk: Desk }) {
  const { work } = desk;
  const [isUnfolded, setUnfolded] = useState(false);
  const outline = work.outlined.value?.outline;
  const params = useMemo(() => inOrder(outline?.params ?? [], work.project.peek()), [outline]);
  const hasTables = outline?.params.some(({ kind }) => kind === "table");
  const moved = Object.keys(work.values.value).length;
  const { imported } = work.origin;
  const write = async (): Promise<void> => {
    await work.writeValues();
    notify({ id: "params-written", args: { count: moved, file: work.project.peek().game } });
  };
  return (
    <aside class={isUnfolded ? "params unfolded" : "params"} aria-labelledby="params-title">
      <div class="params-head">
        <h2 id="params-title">
          <Icon name="sliders" /> {t("params-title")}
        </h2>
        <span class="note">{moved > 0 && t("params-moved", { count: moved })}</span>
        <button type="button" class="button fold" aria-expanded={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
          {t(isUnfolded ? "params-hide" : "params-show")}
        </button>
      </div>
      <div class="params-list">
        {params.map((param, at) => (
          <ParamRow key={param.name} id={`param-${at}`} param={param} work={work} />
        ))}
        {outline && !params.length && !outline.mistakes.length && <p class="note">{t("params-empty")}</p>}
        <div class="params-links">
          {hasTables && (
            <Button label={t("params-tables")} icon="table" look="quiet" onClick={() => (desk.tab.value = "tables")} />
          )}
          {imported && (
            <Button
              label={t("import-left-out", { count: imported.leftOut.length })}
              icon="info"
              look="quiet"
              onClick={() => showImportReport(imported)}
            />
          )}
        </div>
      </div>
      {params.length > 0 && (
        <div class="params-foot">
          <Button label={t("params-reset")} icon="undo" disabled={!moved} onClick={() => (work.set.value = {})} />
          <Button
            label={t("params-write")}
            title={t("params-write.about")}
            disabled={!moved}
            onClick={() => attempt("params-write-failed", write)}
          />
        </div>
      )}
    </aside>
  );
}

/** Those that the game file names come before those that it only inherits, as from a turn order. */
function inOrder(params: ParamOutline[], { game, files }: Project): ParamOutline[] {
  const text = textOf(files[game] ?? new Uint8Array());
  const rank = ({ name }: ParamOutline): number => (text.includes(name.split(".")[0] ?? "") ? 0 : 1);
  return params.filter(({ kind }) => kind !== "table").sort((one, other) => rank(one) - rank(other));
}

function ParamRow({ id, param, work }: { id: string; param: ParamOutline; work: Work }) {
  const { name, note } = param;
  const moved = Object.hasOwn(work.set.value, name) ? work.set.value[name] : undefined;
  const Name = isPicker(param) ? "span" : "label";
  return (
    <div class={moved === undefined ? "param" : "param moved"} data-param={name} data-kind={param.kind}>
      <div class="param-name">
        <Name id={`${id}-name`} for={isPicker(param) ? undefined : id}>
          {name}
        </Name>
        {moved !== undefined && (
          <Button
            label={t("params-restore", { value: param.value || t("params-none") })}
            icon="undo"
            look="quiet bare"
            onClick={() => work.move(name, undefined)}
          />
        )}
      </div>
      <Control
        id={id}
        describedBy={note && `${id}-note`}
        param={param}
        value={moved ?? param.value}
        onMove={(value) => work.move(name, value)}
      />
      {note && (
        <p id={`${id}-note`} class="note">
          <Prose text={note} />
        </p>
      )}
    </div>
  );
}
