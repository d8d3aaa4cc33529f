import type { PaneProps } from "../project.js";

export function EditorPane({ project }: PaneProps) {
  return <pre>{new TextDecoder().decode(project.files[project.game])}</pre>;
}
