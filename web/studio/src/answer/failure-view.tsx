import type { ComponentChildren } from "preact";
import type { Failure, Mistake } from "turnwright";
import { hasMessage, t } from "../i18n.js";
import type { Place } from "../project.js";
import { Icon } from "../ui/icon.js";
import { Prose } from "../ui/prose.js";

const MOST_MISTAKES = 50;

interface Props {
  failure: Failure;
  /** Gives the way to a mistake's place, if it has one that can be shown. */
  wayTo?(place: Place): (() => void) | undefined;
  children?: ComponentChildren;
}

/** Why there is no answer, and what to do about it. */
export function FailureView({ failure, wayTo, children }: Props) {
  const { kind, budget, advice, mistakes = [] } = failure;
  const topic = mistakes.length ? "mistakes" : (budget ?? kind);
  // Later advice is nearer to the question that was asked.
  const remedy = [`failure-${topic}.remedy`, ...advice.map((name) => `advice.${name}`)].findLast(hasMessage);
  // The engine's own advice is for programs, so it gives way to the studio's.
  const message = remedy ? failure.message.replace(/\nhelp: .*/g, "") : failure.message;
  return (
    <div class="outcome" tabIndex={0}>
      <div class="panel failure" role="alert">
        <h2>
          <Icon name="warning" /> {t(`failure-${topic}`, { count: mistakes.length })}
        </h2>
        {!mistakes.length && <pre lang="en">{message}</pre>}
        {remedy && <p>{t(remedy)}</p>}
        <ul class="mistakes">
          {mistakes.slice(0, MOST_MISTAKES).map((mistake, at) => (
            <MistakeRow key={at} mistake={mistake} wayTo={wayTo} />
          ))}
        </ul>
        {children && <div class="failure-actions">{children}</div>}
      </div>
    </div>
  );
}

function MistakeRow({ mistake, wayTo }: { mistake: Mistake; wayTo: Props["wayTo"] }) {
  const { message, help, file, line, column } = mistake;
  const go = file ? wayTo?.({ file, line: line ?? 1, column: column ?? 1 }) : undefined;
  // A table's file has its row and column in words already.
  const place = file?.endsWith(".toml") ? [file, line, column].filter((part) => part !== null).join(":") : file;
  return (
    <li>
      <p lang="en">
        <Prose text={message} />
      </p>
      {help && (
        <p lang="en" class="note">
          <Prose text={help} />
        </p>
      )}
      {go ? (
        <button type="button" class="link" onClick={go}>
          {place} <Icon name="next" />
        </button>
      ) : (
        <span class="note">{place}</span>
      )}
    </li>
  );
}
