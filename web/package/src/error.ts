import type { Failure, Mistake } from "./protocol/index.js";

/** Why a request has no answer. */
export class TurnwrightError extends Error implements Failure {
  override readonly name = "TurnwrightError";
  declare readonly kind: Failure["kind"];
  declare readonly advice: string[];
  declare readonly mistakes?: Mistake[];
  declare readonly budget?: Failure["budget"];
  declare readonly line?: number;

  constructor({ message, ...details }: Failure) {
    super(message);
    Object.assign(this, details);
  }
}

export function cancelled(): TurnwrightError {
  return new TurnwrightError({ kind: "budget", budget: "cancelled", message: "the work was cancelled", advice: [] });
}
