import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props<T extends string> {
  /** A tab's id is `PREFIX-NAME`. */
  prefix: string;
  label: string;
  names: readonly T[];
  selected: T;
  onSelect(name: T): void;
  /** The id of the selected tab's panel. */
  panel: string;
  children(name: T): ComponentChildren;
  /** Whether the arrow keys only move the focus, since selecting starts work. */
  isManual?: boolean;
}

export function Tabs<T extends string>(props: Props<T>) {
  const { prefix, label, names, selected, onSelect, panel, children, isManual } = props;
  const onKey = (event: KeyboardEvent, at: number): void => {
    const places: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const place = places[event.key];
    const name = place === undefined ? undefined : names.at(place % names.length);
    if (!name) return;
    event.preventDefault();
    document.getElementById(`${prefix}-${name}`)?.focus();
    if (!isManual) onSelect(name);
  };
  // On a phone the list scrolls sideways.
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tab = document.getElementById(`${prefix}-${selected}`);
    if (tab) list.current?.scrollTo({ left: tab.offsetLeft - list.current.clientWidth / 3 });
  }, [selected]);
  return (
    <div ref={list} class={`${prefix}-list`} role="tablist" aria-label={label}>
      {names.map((name, at) => (
        <button
          key={name}
          id={`${prefix}-${name}`}
          type="button"
          role="tab"
          aria-selected={name === selected}
          aria-controls={name === selected ? panel : undefined}
          tabIndex={name === selected ? 0 : -1}
          onClick={() => onSelect(name)}
          onKeyDown={(event) => onKey(event, at)}
        >
          {children(name)}
        </button>
      ))}
    </div>
  );
}
