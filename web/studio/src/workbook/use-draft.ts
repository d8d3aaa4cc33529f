/** The game that the user is making, and all that follows from each of their choices. */

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Session } from "turnwright";
import { language } from "../i18n.js";
import type { Files } from "../project.js";
import { Editing } from "../tables/editing.js";
import { isSpreadsheet, readSpreadsheet } from "../tables/spreadsheets.js";
import { useLatest } from "../tables/use-latest.js";
import { guessTemplate } from "./guess.js";
import { makePlan, NO_CHOICES } from "./plan.js";
import { read } from "./reading.js";
import { sourcesOf } from "./source.js";
import { readTemplates } from "./template.js";

export function useDraft(session: Session, given: Files) {
  const [files, setFiles] = useState(given);
  const [encodings, setEncodings] = useState<Record<string, string>>({});
  const [choices, setChoices] = useState(NO_CHOICES);
  const [chosen, setChosen] = useState<number>();

  const allTemplates = useLatest(() => readTemplates(session, language.value), [language.value]);
  const spreadsheets = useLatest(() => {
    const paths = Object.keys(files).filter(isSpreadsheet);
    return Promise.all(paths.map((path) => readSpreadsheet(session, path, { files, encoding: encodings[path] })));
  }, [files, encodings]);
  const templates = allTemplates.value;
  const sources = useMemo(() => spreadsheets.value && sourcesOf(spreadsheets.value), [spreadsheets.value]);
  const suggested = useMemo(() => (templates && sources ? guessTemplate(templates, sources) : 0), [templates, sources]);
  const template = templates?.[chosen ?? suggested];
  const plan = useMemo(
    () => (template && sources?.length ? makePlan(template, sources, choices) : undefined),
    [template, sources, choices],
  );
  const latest = useLatest(async () => plan && read(session, plan, files, encodings, choices.lineups), [plan]);
  const reading = latest.value?.plan.template === template ? latest.value : undefined;
  const isCurrent = spreadsheets.isCurrent && latest.isCurrent;

  const game = reading?.project.game ?? "";
  const host = {
    session,
    project: {
      game,
      files: { ...reading?.project.files, ...files, [game]: reading?.project.files[game] ?? new Uint8Array() },
    },
    onEdit: (changed: Files) => setFiles((files) => ({ ...files, ...changed })),
    onReveal() {},
  };
  const editing = useMemo(() => new Editing(host), []).attach(host);
  useEffect(() => void (isCurrent && editing.settle()), [reading]);

  return {
    templates,
    sources,
    suggested,
    chosen: chosen ?? suggested,
    plan,
    reading,
    isCurrent: isCurrent && !editing.isBusy,
    choices,
    encodings,
    editing,
    /** Whether the user has changed a cell. */
    isEdited: Object.keys(given).some((path) => files[path] !== given[path]),
    errors: [allTemplates.error, latest.error, ...(spreadsheets.value ?? []).map(({ error }) => error)].filter(Boolean),
    onChoices: setChoices,
    onEncoding: (path: string, encoding: string) => setEncodings({ ...encodings, [path]: encoding }),
    onFiles: (more: Files) => setFiles({ ...files, ...more }),
    onTemplate(index: number) {
      if (index !== (chosen ?? suggested)) setChoices(NO_CHOICES);
      setChosen(index);
    },
  };
}
