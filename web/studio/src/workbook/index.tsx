import type { Session } from "turnwright";
import type { Project } from "../project.js";

interface Props {
  files: Record<string, Uint8Array>;
  session: Session;
  onDone(project: Project): void;
  onCancel(): void;
}

export function WorkbookStart({ files }: Props) {
  return <pre>{Object.keys(files).join("\n")}</pre>;
}
