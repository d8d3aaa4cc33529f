import type { FightState, Hint, Menu } from "turnwright";
import { LOCALES, hasMessage, language, t } from "../i18n.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { shown, unitNames } from "./names.js";

/** A skill with all its targets, or one answer to another kind of choice. */
export interface Move {
  label: string;
  /** Each has its index in the menu. */
  options: { index: number; target?: number }[];
}

export function movesOf(state: FightState): Move[] {
  const names = unitNames(state.units);
  const moves = new Map<string | number, Move>();
  for (const [index, { skill, label, target, option, of_units }] of (state.menu?.options ?? []).entries()) {
    const key = typeof skill === "string" ? skill : index;
    const unit = of_units && typeof option === "number" ? names[option] : undefined;
    const move = moves.get(key) ?? { label: unit ?? shown(label ?? option), options: [] };
    move.options.push({ index, target: typeof target === "number" ? target : undefined });
    moves.set(key, move);
  }
  return [...moves.values()];
}

interface Props {
  state: FightState;
  menu: Menu;
  moves: Move[];
  /** The skill whose target is being chosen. */
  aiming: Move | undefined;
  hint: Hint | undefined;
  onAim(move: Move | undefined): void;
  onChoose(index: number): void;
}

export function Moves({ state, menu, moves, aiming, hint, onAim, onChoose }: Props) {
  const names = unitNames(state.units);
  const { unit, prompt } = menu.options[0] ?? {};
  const actor = (typeof unit === "number" && names[unit]) || "";
  const percent = new Intl.NumberFormat(LOCALES[language.value], { style: "percent", maximumFractionDigits: 1 });
  const button = (label: string, detail: string | undefined, indices: number[], onClick: () => void) => {
    const isBest = indices.some((index) => index === hint?.option);
    const chances = indices.flatMap((index) => hint?.chances?.[index] ?? []);
    return (
      <button key={indices[0]} type="button" class={isBest ? "move best" : "move"} onClick={onClick}>
        <b>
          {isBest && <Icon name="hint" />}
          {label}
        </b>
        {isBest && <span class="unseen">{t("play-best")}</span>}
        {detail && <span class="note">{detail}</span>}
        {chances.length > 0 && (
          <span class="chance">{t("play-chance", { chance: percent.format(Math.max(...chances)) })}</span>
        )}
      </button>
    );
  };
  const skill = (move: Move) => {
    const [only, ...others] = move.options;
    if (!only) return null;
    const indices = move.options.map(({ index }) => index);
    if (others.length)
      return button(move.label, t("play-targets", { count: indices.length }), indices, () => onAim(move));
    const target = only.target === undefined || only.target === unit ? undefined : `→ ${names[only.target]}`;
    return button(move.label, target, indices, () => onChoose(only.index));
  };
  const asking = typeof prompt === "string" ? t("play-prompt", { actor, prompt }) : t("play-turn", { actor });
  return (
    <div class="menu" onKeyDown={(event) => event.key === "Escape" && onAim(undefined)}>
      <h2>{aiming ? t("play-aim", { skill: aiming.label }) : asking}</h2>
      <div class="moves">
        {aiming
          ? aiming.options.map(({ index, target }) =>
              button(names[target ?? -1] ?? aiming.label, undefined, [index], () => onChoose(index)),
            )
          : moves.map(skill)}
        {aiming && <Button label={t("studio-back")} icon="back" look="quiet" onClick={() => onAim(undefined)} />}
      </div>
      {hint && (
        <p class="hint" role="status">
          <Icon name="hint" />{" "}
          {t(hint.option === null ? "play-hint.lost" : `play-hint.${hint.basis}`, { rounds: hint.rounds ?? 0 })}
        </p>
      )}
      {!aiming && <Unavailable skills={menu.unavailable} />}
    </div>
  );
}

/** The skills that can't be used, by the reason. */
function Unavailable({ skills }: { skills: Menu["unavailable"] }) {
  const reasons = [...new Set(skills.map(({ why }) => why))];
  return (
    <ul class="unavailable note">
      {reasons.map((why) => (
        <li key={why}>
          {reasonOf(why)}
          {skills.map((skill) => skill.why === why && <span key={skill.skill}>{skill.label}</span>)}
        </li>
      ))}
    </ul>
  );
}

/** The protocol's reasons are fixed phrases, and a game may give its own. */
function reasonOf(why: string): string {
  const id = `play-why.${why.replace(/\W+/g, "-")}`;
  return hasMessage(id) ? t(id) : why;
}
