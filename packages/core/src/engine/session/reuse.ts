/** Ties a conversation to a CLI session. */
export interface CliSessionBinding {
  sessionId: string;
  authProfileId?: string | undefined;
  authEpoch?: string | undefined;
  /** Accepted and ignored: a session outlives any change of prompt or tools. */
  extraSystemPromptHash?: string | undefined;
  mcpConfigHash?: string | undefined;
}

export type CliSessionReuse =
  | { action: "resume"; sessionId: string }
  | { action: "fresh"; invalidatedReason?: "auth-profile" | "auth-epoch" };

/** Writing and comparing share this one meaning of absent: missing, null or blank. */
export const present = (value: string | null | undefined): string | undefined =>
  value?.trim() || undefined;

function changed(stored: string | undefined, current: string | undefined): boolean {
  return present(stored) !== undefined && present(stored) !== present(current);
}

/** Resumes unless the account changed. A field that the binding lacks is no mismatch. */
export function resolveCliSessionReuse(
  turn: { binding?: Partial<CliSessionBinding> | null | undefined } & Omit<
    CliSessionBinding,
    "sessionId"
  >,
): CliSessionReuse {
  const sessionId = present(turn.binding?.sessionId);
  if (sessionId === undefined) return { action: "fresh" };
  if (changed(turn.binding?.authProfileId, turn.authProfileId)) {
    return { action: "fresh", invalidatedReason: "auth-profile" };
  }
  if (changed(turn.binding?.authEpoch, turn.authEpoch)) {
    return { action: "fresh", invalidatedReason: "auth-epoch" };
  }
  return { action: "resume", sessionId };
}
