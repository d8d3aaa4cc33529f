/** Requests that serve an editor of game files. */

export type EditorRequests = Record<never, never>;
