/** Requests that serve an editor of tables. */

export type SheetRequests = Record<never, never>;
