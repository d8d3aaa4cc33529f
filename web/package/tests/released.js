// What the last release promised. Add to it at a release, and never take from it.

export const FILES = ["engine.wasm", "worker.js"];

export const VALUES = ["Engine", "TurnwrightError"];

export const TYPES = `Answer Answered AskOptions BackEnd Builtin CallOptions CellEdit CellKind CellPlace Completions
  DeclaredColumn Diagnosis Edited EngineOptions Exact Failure FightEvent FightProgress FightState
  Files GameFields GameText Hint HoveredWord Imported Interval Json Language LeftOut Limits Menu
  Meta Mistake Odds Outcome Outline ParamOutline PlacedMistake Progress Project RangedMistake
  RawCell RawFile RawSheet Refusal Reply Request Seed Session SideOutline Simulation Solution
  StatelessVerb Sweep TableAsRead TableLayout TableLayouts Teams Unit Verb Versus Word WordKind
  WorkerLike`.split(/\s+/);

export const REQUESTS = `check choose command compare complete diagnose edit_cells game_texts hint hover import judge
  levels list meta new odds outline replay report restore run save set_defaults sheets sim solve
  start state sweep table_layouts tables teams tune undo verify versus view weights`.split(/\s+/);
