/** The control for each kind of param. */

import { useRef } from "preact/hooks";
import type { ParamOutline } from "turnwright";
import { t } from "../i18n.js";
import { Button } from "../ui/button.js";
import { DraftField } from "../ui/draft.js";
import { Select, type Option } from "../ui/select.js";
import { itemsOf, listOf } from "./lists.js";
import { checkNumber, isNumeric, numberOf, sliderRange, tidy } from "./numbers.js";

export interface ControlProps {
  id: string;
  describedBy?: string;
  param: ParamOutline;
  value: string;
  onMove(value: string): void;
}

export function isPicker({ kind, choices }: ParamOutline): boolean {
  return kind === "list" && Boolean(choices?.length);
}

export function Control(props: ControlProps) {
  const { id, describedBy, param, value, onMove } = props;
  if (isNumeric(param)) return <NumberControl {...props} />;
  if (isPicker(param)) return <Picker {...props} />;
  if (param.kind === "flag") {
    const onChange = (): void => onMove(String(value !== "true"));
    return (
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-describedby={describedBy}
        checked={value === "true"}
        onChange={onChange}
      />
    );
  }
  if (!param.choices?.length)
    return <DraftField id={id} describedBy={describedBy} value={value} onCommit={onMove} isPatient />;
  const options = [...(param.optional ? [{ value: "none", label: t("params-none") }] : []), ...optionsOf(param)];
  return <Select id={id} describedBy={describedBy} options={options} value={value} onSelect={onMove} />;
}

function NumberControl({ id, describedBy, param, value, onMove }: ControlProps) {
  const { from, to, step } = sliderRange(param);
  const number = numberOf(value) || 0;
  // A typed value may be past the slider's ends. They stay there while it is dragged, or they would follow the thumb.
  const latest = useRef({ dragged: "", typed: number });
  if (latest.current.dragged !== value) latest.current = { dragged: "", typed: number };
  const [min, max] = [Math.min(from, latest.current.typed), Math.max(to, latest.current.typed)];
  const check = (text: string) => (param.optional && text === "none" ? undefined : checkNumber(text, param));
  return (
    <>
      <DraftField id={id} describedBy={describedBy} value={value} onCommit={onMove} check={check} isNumber />
      <input
        type="range"
        aria-label={param.name}
        aria-valuetext={value}
        min={min}
        max={max}
        step={step}
        value={number}
        style={{ "--share": `${((number - min) / (max - min || 1)) * 100}%` }}
        onInput={(event) => onMove((latest.current.dragged = tidy(event.currentTarget.valueAsNumber)))}
      />
    </>
  );
}

/** A list of names, such as a line-up. */
function Picker({ id, param, value, onMove }: ControlProps) {
  const items = itemsOf(value);
  const options = optionsOf(param);
  const free = (own?: string) =>
    options.filter((it) => !param.distinct || it.value === own || !items.includes(it.value));
  const change = (items: string[]): void =>
    onMove(listOf(items) === listOf(itemsOf(param.value)) ? param.value : listOf(items));
  const isFixed = param.length !== undefined;
  const add = (item: string): void => {
    // A list of a fixed length is empty or full.
    const others = options.map((option) => option.value).filter((other) => other !== item);
    const rest = Array.from(
      { length: (param.length ?? 1) - 1 },
      (_, at) => (param.distinct ? others[at] : item) ?? item,
    );
    change([...items, item, ...rest]);
  };
  return (
    <div class="picker" role="group" aria-labelledby={`${id}-name`}>
      {items.map((item, at) => (
        <span key={at} class="pick">
          <Select
            label={t("params-item", { name: param.name, place: at + 1 })}
            options={free(item)}
            value={item}
            onSelect={(item) => change(items.with(at, item))}
          />
          {!isFixed && (
            <Button
              label={t("params-remove", { item })}
              icon="close"
              look="quiet bare"
              onClick={() => change(items.toSpliced(at, 1))}
            />
          )}
        </span>
      ))}
      {(!isFixed || !items.length) && free().length > 0 && (
        <span key={`add ${items.length}`} class="pick more">
          <Select
            label={t("params-add.about", { name: param.name })}
            options={[{ value: "", label: t("params-add") }, ...free()]}
            value=""
            onSelect={add}
          />
        </span>
      )}
    </div>
  );
}

function optionsOf({ choices = [] }: ParamOutline): Option[] {
  const counts = new Map<string, number>();
  for (const { label } of choices) counts.set(label, (counts.get(label) ?? 0) + 1);
  return choices.map(({ value, label }) => ({ value, label: counts.get(label) === 1 ? label : `${label} (${value})` }));
}
