import { describeError, Fault, isPermanent, type Reporter } from "@turnkeeper/core/adapter";

export const closedError = (): Error => new Error("The store is closed.");
export const startedError = (): Error => new Error("This store has been started already.");
export const notStartedError = (): Error =>
  new Error("Call the store's start() before work() or lead().");

/** The fault is permanent, because a reply must not wait for somebody to free the disk. */
export const noRoomFor = (file: Uint8Array): Fault =>
  new Fault(
    "permanent",
    `There is no room to store a file of ${Math.ceil(file.length / 1e6)} MB: the bot's disk is nearly full.`,
  );

/** Reports a store's faults, and remembers the permanent ones until a restart. */
export interface Faults {
  /** Reports a fault that will be tried again, unless the store is closing. */
  warn(event: string, what: string, error: unknown, conversation?: string): void;
  /** Reports a conversation's first permanent fault, or the store's own. It ignores other errors. */
  noteDamage(conversation: string | undefined, error: unknown): void;
  /** Makes a call, and notes any damage that the call meets. */
  watch<T>(conversation: string | undefined, call: () => T | Promise<T>): Promise<T>;
  /** Conversations that this worker no longer claims, because their work met a permanent fault. */
  setAside: Set<string>;
  clear(conversation: string): void;
  health(): string | undefined;
}

export function createFaults(report: Reporter, closing: AbortSignal): Faults {
  const damage = new Map<string | undefined, string>();
  const setAside = new Set<string>();

  function noteDamage(conversation: string | undefined, error: unknown): void {
    if (!isPermanent(error) || damage.has(conversation)) return;
    const { message } = error;
    damage.set(conversation, message);
    report({
      level: "error",
      event: "store-damaged",
      message,
      ...(conversation && { conversation }),
    });
  }

  return {
    warn(event: string, what: string, error: unknown, conversation?: string): void {
      if (closing.aborted) return;
      const message = `${what}, and will be tried again: ${describeError(error)}`;
      report({ level: "warn", event, message, ...(conversation && { conversation }) });
    },
    noteDamage,
    async watch<T>(conversation: string | undefined, call: () => T | Promise<T>): Promise<T> {
      try {
        return await call();
      } catch (error) {
        noteDamage(conversation, error);
        throw error;
      }
    },
    setAside,
    clear(conversation: string): void {
      damage.delete(conversation);
      setAside.delete(conversation);
    },
    health(): string | undefined {
      const [first] = damage;
      const more = damage.size > 1 ? ` and ${damage.size - 1} more` : "";
      return first && `${first[0] ?? "The store"}${more}: ${first[1]}`;
    },
  };
}
