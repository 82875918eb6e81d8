/**
 * An error that says whether trying again can help. Any other error of a store counts as passing,
 * and any other error of a download as permanent.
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
