import "./play.css";
import { untracked, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FightState, Outcome, Outline } from "turnwright";
import { FailureView } from "../answer/failure-view.js";
import { download } from "../files/download.js";
import { language, t } from "../i18n.js";
import { LogView } from "../open/log.js";
import { drawSeed, playouts } from "../questions/forms/common.js";
import type { Desk } from "../shell/desk.js";
import { Button } from "../ui/button.js";
import { Select } from "../ui/select.js";
import type { FightSetup } from "../work/state.js";
import { Field } from "./field.js";
import { Match } from "./match.js";
import { Moves, movesOf, type Move } from "./moves.js";
import { shown } from "./names.js";
import { Story } from "./story.js";

export function PlayPane({ desk }: { desk: Desk }) {
  const match = useMatch(desk);
  const [watched, setWatched] = useState<string>();
  const [state, failure, outline] = [match.state.value, match.failure.value, desk.inquiry.game.value];
  const restart = () => match.begin({ ...match.setup.value, moves: [] });
  if (watched) return <LogView name={t("play-yours")} log={watched} onBack={() => setWatched(undefined)} />;
  return (
    <div class="play" aria-busy={match.isBusy.value || (!state && !failure)}>
      {outline && <Controls match={match} outline={outline} name={desk.work.origin.name} onWatch={setWatched} />}
      {state && match.isOutdated.value && match.setup.value.moves.length > 0 && (
        <div class="error banner calm" role="status">
          <p>{t("play-outdated")}</p>
          <Button label={t("play-outdated.restart")} onClick={restart} />
        </div>
      )}
      {state && failure && (
        <p class="error banner" role="alert">
          {t("play-failed", { why: failure.message })}
        </p>
      )}
      {state ? (
        <Board
          match={match}
          state={state}
          onRestart={() => match.begin({ ...match.setup.value, seed: drawSeed(), moves: [] })}
        />
      ) : (
        <div class="stage">
          {failure ? (
            <FailureView failure={desk.withMistakes(failure)} wayTo={(place) => desk.wayTo(place)} />
          ) : (
            <div class="outcome empty">
              <span class="spinner" />
            </div>
          )}
        </div>
      )}
    </div>
  );
}

/** A fight in which no move has been made follows the game as it changes. One that is under way is left alone. */
function useMatch({ work, tab }: Desk): Match {
  const match = useMemo(() => new Match(work), [work]);
  const hasBegun = useRef(false);
  useSignalEffect(() => {
    const outlined = work.outlined.value;
    if (tab.value !== "play" || outlined?.of !== work.project.value || !match.isOutdated.value) return;
    const setup = hasBegun.current ? match.setup.peek() : work.fight.peek();
    if (hasBegun.current && setup?.moves.length && match.state.peek()) return;
    const names = outlined.outline.sides.map(({ name }) => name);
    const fits = setup?.sides.length && setup.sides.every((side) => names.includes(side));
    const moves = fits && !hasBegun.current ? setup.moves : [];
    hasBegun.current = true;
    void untracked(() => match.begin(fits ? { ...setup, moves } : setupFor(outlined.outline, names.slice(0, 1), 0)));
  });
  useSignalEffect(() => {
    const [setup, isOutdated] = [match.setup.value, match.isOutdated.value];
    if (!isOutdated && (setup.moves.length || work.fight.peek())) work.fight.value = setup;
  });
  useEffect(() => void (match.state.peek() && match.retell()), [language.value]);
  return match;
}

/** An opponent with no tactics has to look ahead. */
function setupFor({ sides: all }: Outline, sides: string[], think: number): FightSetup {
  const needsThinker = all.some(({ name, has_tactics }) => !sides.includes(name) && !has_tactics);
  const hasOpponent = all.length > sides.length;
  return { sides, think: hasOpponent ? think || (needsThinker ? 100 : 0) : 0, seed: 1, moves: [] };
}

interface ControlsProps {
  match: Match;
  outline: Outline;
  name: string;
  onWatch(log: string): void;
}

function Controls({ match, outline, name, onWatch }: ControlsProps) {
  const [setup, state, busy] = [match.setup.value, match.state.value, match.isBusy.value];
  const names = outline.sides.map(({ name }) => name);
  const isEveryone = setup.sides.length > 1;
  const sides = [
    ...names.map((name, at) => ({ value: String(at), label: name })),
    { value: "all", label: t("play-everyone") },
  ];
  const takeSide = (at: string) =>
    match.begin(setupFor(outline, at === "all" ? names : names.slice(+at, +at + 1), setup.think));
  const withLog = (use: (log: string) => void) => match.log().then((log) => log && use(log));
  return (
    <div class="play-controls">
      <div class="entry">
        <label for="play-side">{t("play-side")}</label>
        <Select
          id="play-side"
          options={sides}
          value={isEveryone ? "all" : String(Math.max(names.indexOf(setup.sides[0] ?? ""), 0))}
          onSelect={takeSide}
        />
      </div>
      {!isEveryone && (
        <div class="entry">
          <label for="play-think">{t("play-opponent")}</label>
          <Select
            id="play-think"
            options={playouts([0, 10, 100, 1000])}
            value={String(setup.think)}
            onSelect={(think) => match.begin({ ...setup, think: Number(think), moves: [] })}
          />
        </div>
      )}
      <div class="play-buttons">
        {busy && <span class="spinner" />}
        <Button label={t("play-hint")} icon="hint" disabled={!state?.menu} onClick={() => match.askHint()} />
        <Button label={t("studio-undo")} icon="undo" disabled={!setup.moves.length} onClick={() => match.undo()} />
        <Button
          label={t("play-restart")}
          title={t("play-restart.about")}
          icon="restart"
          onClick={() => match.begin({ ...setup, moves: [] })}
        />
        <Button
          label={t("play-watch")}
          title={t("play-watch.about")}
          icon="play"
          look="quiet terse"
          disabled={!state?.result}
          onClick={() => withLog(onWatch)}
        />
        <Button
          label={t("answer-log")}
          title={t("answer-log.about")}
          icon="download"
          look="quiet terse"
          disabled={!state}
          onClick={() => withLog((log) => download(`${name}-fight`, "jsonl", log))}
        />
      </div>
    </div>
  );
}

function Board({ match, state, onRestart }: { match: Match; state: FightState; onRestart(): void }) {
  const moves = useMemo(() => movesOf(state), [state]);
  const [aimed, setAimed] = useState<Move>();
  useLayoutEffect(() => setAimed(undefined), [match.hint.value]);
  const aiming = moves.find((move) => move === aimed);
  const choose = (index: number): void => void match.choose(index);
  const targets = new Map(aiming?.options.map(({ index, target }) => [target ?? -1, () => choose(index)]));

  // The button that was pressed has gone, so the keyboard goes on from the first of the new ones.
  const turn = useRef<HTMLElement>(null);
  const hadFocus = turn.current?.contains(document.activeElement);
  useLayoutEffect(() => void (hadFocus && turn.current?.querySelector("button")?.focus()), [state, aiming]);
  return (
    <div class="board">
      <Field state={state} chapters={match.chapters.value} targets={targets} />
      <section ref={turn} class="panel turn" aria-label={t("play-moves")}>
        {state.result && <Ending result={state.result} setup={match.setup.value} onRestart={onRestart} />}
        {state.menu && (
          <Moves
            state={state}
            menu={state.menu}
            moves={moves}
            aiming={aiming}
            hint={match.hint.value}
            onAim={setAimed}
            onChoose={choose}
          />
        )}
      </section>
      <Story chapters={match.chapters.value} />
    </div>
  );
}

interface EndingProps {
  result: Outcome;
  setup: FightSetup;
  onRestart(): void;
}

function Ending({ result: { winner, rounds }, setup: { sides, moves }, onRestart }: EndingProps) {
  const outcome = winner === null ? "draw" : sides.length > 1 ? "over" : sides.includes(winner) ? "won" : "lost";
  return (
    <div class={`ending ${outcome}`} role="status">
      <h2>{t(`play-ending.${outcome}`)}</h2>
      <p>
        {t(winner === null ? "play-result.draw" : "play-result", {
          winner: winner ?? "",
          rounds: Number(shown(rounds)),
        })}
      </p>
      {!moves.length && <p class="note">{t("play-no-choice")}</p>}
      <Button label={t("play-again")} icon="dice" look="primary" onClick={onRestart} />
    </div>
  );
}
