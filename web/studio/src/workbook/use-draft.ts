/** The game that the user is making, and all that follows from each of their choices. */

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Session } from "turnwright";
import { isSpreadsheet } from "../files/paths.js";
import { language } from "../i18n.js";
import type { Files } from "../project.js";
import { Editing } from "../tables/editing.js";
import { readSpreadsheet } from "../tables/spreadsheets.js";
import { useLatest } from "../tables/use-latest.js";
import { attempt } from "../ui/notices.js";
import { keepDraft, type Draft } from "./draft.js";
import { guessTemplate } from "./guess.js";
import { makePlan, NO_CHOICES, type Choices } from "./plan.js";
import { read } from "./reading.js";
import { sourcesOf } from "./source.js";
import { readTemplates } from "./template.js";

export function useDraft(session: Session, initial: Draft) {
  const [draft, setDraft] = useState(initial);
  const { files, encodings, choices, template: chosen } = draft;
  const change = (parts: (draft: Draft) => Partial<Draft>) => setDraft((draft) => ({ ...draft, ...parts(draft) }));
  const kept = useLatest(() => attempt("workbook-not-kept", () => keepDraft(draft)), [draft]);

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
    onEdit: (changed: Files) => change(({ files }) => ({ files: { ...files, ...changed }, isEdited: true })),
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
    isKept: kept.isCurrent,
    step: draft.step,
    choices,
    encodings,
    editing,
    isEdited: draft.isEdited,
    errors: [allTemplates.error, latest.error, ...(spreadsheets.value ?? []).map(({ error }) => error)].filter(Boolean),
    onChoices: (choices: Choices) => change(() => ({ choices })),
    onEncoding: (path: string, encoding: string) => change(() => ({ encodings: { ...encodings, [path]: encoding } })),
    onFiles: (more: Files) => change(() => ({ files: { ...files, ...more } })),
    onTemplate: (template: number) => change(() => ({ template, choices: NO_CHOICES })),
    onStep(step: number) {
      editing.notice.value = undefined;
      // From here on, an edit of a cell must not change the template.
      change(() => ({ step, template: chosen ?? suggested }));
    },
  };
}
