import frameScript from "generated:frame-script";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isDark } from "../ui/appearance.js";

interface Props {
  /** A page that the engine made. */
  html: string;
  title: string;
  /** The next page of the same topic opens where the reader had scrolled to. */
  topic?: string;
  /** Takes the flags of a fight that the reader selected. */
  onRun?(command: string): void;
}

interface Page {
  key: number;
  source: string;
}

/** A page is laid out for a whole window, and has less room here. */
const COMPACT = `<style>
html { font-size: 87.5%; scrollbar-color: var(--series-none) var(--ground); }
html body { padding-top: 1.25rem; }
</style>`;

let pagesMade = 0;

/** A page in a sandbox. The next one loads behind it and then takes its place, so nothing flickers. */
export function Frame({ html, title, topic, onRun }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const scroll = useRef({ topic, top: 0 });
  const theme = isDark.value ? "dark" : "light";
  const latest = useMemo<Page>(() => {
    if (scroll.current.topic !== topic) scroll.current = { topic, top: 0 };
    const script = `<script data-theme="${theme}" data-scroll="${scroll.current.top}">${frameScript}</script>`;
    return { key: ++pagesMade, source: html.replace("<head>", () => `<head>${COMPACT}${script}`) };
  }, [html]);
  const [shown, setShown] = useState<Page>();

  const frames = () => Array.from(holder.current?.querySelectorAll("iframe") ?? []);
  useLayoutEffect(() => {
    const listener = ({ source, data }: MessageEvent): void => {
      const frame = frames().find((frame) => frame.contentWindow === source);
      if (!frame) return;
      if (data.turnwright === "ready" && frame === frames().at(-1)) {
        // The reader may have scrolled while it loaded.
        if (scroll.current.top > 0) frame.contentWindow?.postMessage({ top: scroll.current.top }, "*");
        setShown(latest);
      }
      if (data.turnwright === "scroll" && !frame.inert) scroll.current.top = Number(data.top);
      if (data.turnwright === "run" && /^run( |$)/.test(data.command)) onRun?.(String(data.command));
    };
    addEventListener("message", listener);
    return () => removeEventListener("message", listener);
  }, [latest, onRun]);
  useEffect(() => frames().forEach((frame) => frame.contentWindow?.postMessage({ theme }, "*")), [theme, shown]);

  return (
    <div ref={holder} class="frame" aria-busy={shown !== latest}>
      {(shown && shown !== latest ? [shown, latest] : [latest]).map((page) => (
        <iframe
          key={page.key}
          class={page === shown ? "shown" : "loading"}
          inert={page !== shown}
          title={title}
          sandbox="allow-scripts"
          allow="clipboard-write *"
          srcdoc={page.source}
        />
      ))}
    </div>
  );
}
