import { useLayoutEffect, useRef } from "preact/hooks";
import type { FightState, Json, Unit } from "turnwright";
import { t } from "../i18n.js";
import type { Chapter } from "./match.js";
import { approximate, headerList, headerMap, shown, sideColours, unitNames } from "./names.js";

const MOST_UNITS_A_SIDE = 60;
/** A unit with more stats than this shows only those that have changed. */
const FEW_STATS = 4;

interface Props {
  state: FightState;
  chapters: Chapter[];
  /** The units that the chosen skill can be aimed at, each with the way to do so. */
  targets: Map<number, () => void>;
}

/** The sides and their units, as they stand. */
export function Field({ state, chapters, targets }: Props) {
  const sides = headerList(state, "sides");
  const [colours, names] = [sideColours(sides), unitNames(state.units)];
  const changes = hpChanges(chapters.at(-1));
  const actor = state.menu?.options[0]?.unit;
  const field = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // On a phone it is the page that scrolls, and that stays where the moves are.
    const scrolls = field.current && field.current.scrollHeight > field.current.clientHeight;
    if (scrolls) field.current?.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
  }, [state]);
  return (
    <section ref={field} class="panel battlefield" aria-label={t("play-field")} tabIndex={0}>
      {sides.map((side, at) => {
        const members = [...state.units.entries()].filter(([, unit]) => unit.side === side);
        const living = members.filter(([, unit]) => unit.alive);
        const seen = members.length > MOST_UNITS_A_SIDE ? living.slice(0, MOST_UNITS_A_SIDE) : members;
        return (
          <div key={side} class="side" style={{ "--colour": colours[at] }}>
            <div class="side-head">
              <h2>{side}</h2>
              <span class="note">
                {t("play-standing", {
                  alive: living.filter(([, unit]) => !unit.waiting).length,
                  count: members.length,
                })}
              </span>
            </div>
            <ul>
              {seen.map(([id, unit]) => {
                const aim = targets.get(id);
                const change = changes.get(id);
                const looks = { acting: id === actor, dead: !unit.alive, waiting: unit.waiting, target: aim };
                const look = Object.entries(looks).flatMap(([name, applies]) => (applies ? name : []));
                return (
                  // The list of moves has a button for each target, so this is only a short cut for the mouse.
                  <li key={id} class={`unit ${look.join(" ")}`} onClick={aim}>
                    <div class="unit-head">
                      <h3>{names[id]}</h3>
                      {change ? (
                        <span key={chapters.length} class={change < 0 ? "figure harm" : "figure help"}>
                          {change < 0 ? "−" : "+"}
                          {Number(Math.abs(change).toFixed(2))}
                        </span>
                      ) : null}
                      {(!unit.alive || unit.waiting) && (
                        <span class="note">{t(unit.alive ? "play-waiting" : "play-down")}</span>
                      )}
                    </div>
                    <UnitDetails state={state} id={id} unit={unit} />
                  </li>
                );
              })}
            </ul>
          </div>
        );
      })}
    </section>
  );
}

function UnitDetails({ state, id, unit: { stats, statuses } }: { state: FightState; id: number; unit: Unit }) {
  const caps = headerMap(state, "caps");
  const labels = headerMap(state, "status_labels");
  const first = (state.header.units as unknown as Unit[] | undefined)?.[id]?.stats ?? stats;
  const barred = [...new Set(["hp", ...caps.keys()])].filter((stat) => Object.hasOwn(stats, stat));
  const hidden = new Set([...barred, ...caps.values(), ...headerList(state, "unit_stats")]);
  const others = Object.entries(stats).filter(([stat]) => !hidden.has(stat));
  const hasChanged = ([stat, value]: [string, Json]) => JSON.stringify(first[stat]) !== JSON.stringify(value);
  return (
    <>
      <div class="meters">
        {barred.map((stat) => {
          const cap = stats[caps.get(stat) ?? ""];
          const full = approximate(cap ?? first[stat]);
          if (stat !== "hp" && !full) return null;
          const share = Math.min(Math.max(approximate(stats[stat]) / full, 0), 1) || 0;
          return (
            <div key={stat} class={stat === "hp" ? "meter" : "meter resource"}>
              <p>
                <span class="note">{stat === "hp" ? t("play-hp") : stat}</span>
                <span>
                  <b>{shown(stats[stat])}</b>
                  {cap !== undefined && <span class="note"> / {shown(cap)}</span>}
                </span>
              </p>
              <div class="track">
                <div class="fill" style={{ width: `${share * 100}%` }} />
              </div>
            </div>
          );
        })}
      </div>
      <ul class="badges">
        {(others.length > FEW_STATS ? others.filter(hasChanged) : others).map(([stat, value]) => (
          <li key={stat} class="stat">
            {stat} <b>{shown(value)}</b>
          </li>
        ))}
        {Object.entries(statuses).map(([name, held]) => {
          const { stacks, time } = held as Record<string, Json>;
          return (
            <li key={`status ${name}`} class="status">
              {labels.get(name) ?? name}
              {approximate(stacks) > 1 && ` ×${shown(stacks)}`}
              {time != null && ` · ${t("play-time-left", { time: shown(time) })}`}
            </li>
          );
        })}
      </ul>
    </>
  );
}

/** What each unit has gained or lost since the user's last move. */
function hpChanges(chapter: Chapter | undefined): Map<number, number> {
  const changes = new Map<number, number>();
  for (const { event, target, amount } of chapter?.events ?? []) {
    if ((event !== "damage" && event !== "heal") || typeof target !== "number") continue;
    changes.set(target, (changes.get(target) ?? 0) + approximate(amount) * (event === "heal" ? 1 : -1));
  }
  return changes;
}
