/**
 * An error that says whether trying again can help. An error of another class counts as passing if
 * a store throws it, and as permanent if a download does.
 */
export class Fault extends Error {
  readonly kind: "passing" | "permanent";
  /** How long the service asked us to wait. */
  readonly waitMs: number | undefined;

  constructor(
    kind: Fault["kind"],
    message: string,
    { waitMs, cause }: { waitMs?: number | undefined; cause?: unknown } = {},
  ) {
    super(message, { cause });
    this.kind = kind;
    this.waitMs = waitMs;
  }
}

/** Whether an error is a `Fault` that trying again cannot mend. */
export const isPermanent = (error: unknown): error is Fault & { kind: "permanent" } =>
  error instanceof Fault && error.kind === "permanent";
