/** The ranges that suit a param, for its slider and for a question that varies it. */

import type { ParamOutline } from "turnwright";
import { t } from "../i18n.js";

export interface Range {
  from: number;
  to: number;
  step: number;
}

export type Bounds = Pick<ParamOutline, "min" | "max" | "above"> & { kind: string };

export function isNumeric({ kind }: ParamOutline): boolean {
  return kind === "whole" || kind === "number";
}

/** Reads `12`, `0.5`, `1/16` or `25%`. Anything else is NaN. */
export function numberOf(text: string): number {
  const [, top, bottom = "1", percent] = /^(-?\d+(?:\.\d+)?)(?:\/(\d+)|(%))?$/.exec(text) ?? [];
  return Number(top) / Number(bottom) / (percent ? 100 : 1);
}

/** Without the noise of floating point. */
export function tidy(number: number): string {
  return String(Number.isInteger(number) ? number : Number(number.toPrecision(10)));
}

/** What is wrong with a number for a field, if anything. */
export function checkNumber(text: string, { kind, min, max, above }: Bounds): string | undefined {
  const number = numberOf(text);
  if (!Number.isFinite(number)) return t("number-needed");
  if (kind === "whole" && !Number.isInteger(number)) return t("number-whole");
  if (min !== undefined && number < min) return t("number-least", { min });
  if (max !== undefined && number > max) return t("number-most", { max });
  if (above !== undefined && number <= above) return t("number-above", { above });
  return undefined;
}

/** The param's own bounds, or else up to about three times its default. */
export function sliderRange(param: ParamOutline): Range {
  const { kind, min, max, above } = param;
  const usual = numberOf(param.value) || 0;
  const isCount = kind === "whole" || (Number.isInteger(usual) && usual !== 1 && (max ?? Infinity) > 1);
  const reach = Math.max(Math.abs(usual) * 3, isCount ? 10 : 0) || 1;
  const low = min ?? above ?? (usual < 0 ? -reach : 0);
  const high = max ?? Math.max(reach, low + reach / 2);
  const fine = roundStep((high - low) / 300);
  const step = isCount ? 1 : Math.min(fine, 1);
  const to = max ?? Math.ceil(high / roundStep(reach / 10)) * roundStep(reach / 10);
  return { from: Number(tidy(low === above ? low + step : low)), to: Number(tidy(to)), step };
}

/** Up to about fifteen values around the default, or across the param's bounds if it has both. */
export function sweepRange(param: ParamOutline): Range {
  const slider = sliderRange(param);
  const usual = numberOf(param.value) || 0;
  const isAround = param.max === undefined && usual > 0 && usual >= slider.step * 8;
  const isSmallCount = param.max === undefined && !isAround && slider.step === 1 && usual >= 0;
  const [low, high] = isAround ? [usual / 2, usual * 1.5] : [slider.from, isSmallCount ? usual + 4 : slider.to];
  const step = Math.max(roundStep((high - low) / 16), slider.step);
  const from = Math.ceil(Math.max(low, slider.from) / step - 1e-9) * step;
  return { from: Number(tidy(from)), to: Number(tidy(Math.max(Math.floor(high / step + 1e-9) * step, from))), step };
}

/** The least of 1, 2, 5, 10 and so on, at any scale, that is not below `least`. */
function roundStep(least: number): number {
  if (!(least > 0)) return 1;
  const scale = 10 ** Math.floor(Math.log10(least));
  return Number(tidy(scale * ([1, 2, 5].find((digit) => digit * scale >= least) ?? 10)));
}
