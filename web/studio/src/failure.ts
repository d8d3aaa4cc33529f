import { TurnwrightError, type Failure } from "turnwright";

export function failureOf(error: unknown): Failure {
  if (error instanceof TurnwrightError) return error;
  return { kind: "internal", message: error instanceof Error ? error.message : String(error), advice: [] };
}
