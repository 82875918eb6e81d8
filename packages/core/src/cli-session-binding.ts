// For a program that keeps bindings as OpenClaw does. The engine keeps its own in the journal.

import { type CliSessionBinding, present } from "./engine/session/reuse.js";

export interface CliSessionEntry {
  cliSessionBindings?: Record<string, CliSessionBinding> | undefined;
}

/**
 * Stores a binding on `entry`, in place as OpenClaw's function does, and returns `entry`.
 * Absent fields and the hashes are left out. Without a session id, nothing changes.
 */
export function setCliSessionBinding<Entry extends object>(
  entry: Entry & CliSessionEntry,
  provider: string,
  binding: CliSessionBinding,
): Entry & CliSessionEntry {
  const sessionId = present(binding.sessionId);
  if (sessionId === undefined) return entry;
  const authProfileId = present(binding.authProfileId);
  const authEpoch = present(binding.authEpoch);
  entry.cliSessionBindings = {
    ...entry.cliSessionBindings,
    [provider]: {
      sessionId,
      ...(authProfileId && { authProfileId }),
      ...(authEpoch && { authEpoch }),
    },
  };
  return entry;
}
