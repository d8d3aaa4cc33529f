import type { PaneProps } from "../project.js";

export function TablesPane({ project }: PaneProps) {
  return <pre>{Object.keys(project.files).join("\n")}</pre>;
}
