/** The tabs above a grid, and the panel that holds it. */

import type { ComponentChildren } from "preact";
import { Tabs } from "../ui/tabs.js";

export interface Tab {
  id: string;
  label: string;
  /** How many mistakes it has. */
  wrong?: number;
  /** Whether it is of less interest. */
  isFaint?: boolean;
  title?: string;
}

interface Props {
  tabs: Tab[];
  current: string;
  label: string;
  onChoose(id: string): void;
  children: ComponentChildren;
}

export function SheetTabs({ tabs, current, label, onChoose, children }: Props) {
  const selected = String(tabs.findIndex(({ id }) => id === current));
  const content = ({ label, wrong, isFaint, title }: Tab) => (
    <span title={title} data-faint={isFaint}>
      {label}
      {!!wrong && <span class="sheet-count">{wrong}</span>}
    </span>
  );
  return (
    <>
      <Tabs
        prefix="sheet-tab"
        panel="sheet-panel"
        label={label}
        names={Object.keys(tabs)}
        selected={selected}
        onSelect={(index) => onChoose(tabs[Number(index)]?.id ?? current)}
      >
        {(index) => tabs.slice(Number(index), Number(index) + 1).map(content)}
      </Tabs>
      <div id="sheet-panel" class="sheet" role="tabpanel" aria-labelledby={`sheet-tab-${selected}`}>
        {children}
      </div>
    </>
  );
}
