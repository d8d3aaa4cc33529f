import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n.js";
import type { Chapter } from "./match.js";

const MOST_LINES = 1000;

/** The narration, by rounds. What has happened since the last move stands out. */
export function Story({ chapters }: { chapters: Chapter[] }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [chapters]);
  const all = chapters.flatMap(({ story }, at) =>
    story.map((line) => ({ ...line, isNew: at === chapters.length - 1 })),
  );
  // The first line of a round names it.
  const marked = all.map((line, at) => ({ ...line, isHeading: line.round > (all[at - 1]?.round ?? 0) }));
  const told = marked.filter(({ routine, isHeading }) => isHeading || !routine);
  const skipped = Math.max(told.length - MOST_LINES, 0);
  return (
    <section class="panel story" aria-labelledby="story-title">
      <h2 id="story-title">{t("play-story")}</h2>
      <div ref={list} role="log" aria-labelledby="story-title" tabIndex={0}>
        {told.slice(skipped).map(({ text, isHeading, isNew }, at) =>
          isHeading ? (
            <h3 key={skipped + at}>{text}</h3>
          ) : (
            <p key={skipped + at} class={isNew ? "new" : undefined}>
              {text}
            </p>
          ),
        )}
        {!told.length && <p class="note">{t("play-story.empty")}</p>}
      </div>
    </section>
  );
}
