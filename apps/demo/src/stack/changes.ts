import { EventEmitter, once } from "node:events";

/** The timeout is only there to end a hang, and a real model on a slow day needs most of it. */
const TIMEOUT_MS = 180_000;

/** Wakes the code that waits for a change in the bot or in a chat. */
export interface Changes {
  notify(): void;
  next(): Promise<unknown>;
  /** Resolves to the first truthy result of `check`, which runs now and after every change. */
  until<T>(what: string, check: () => Promise<T | undefined | false>): Promise<T>;
  /** Rejects every `until` that is waiting now. */
  fail(error: Error): void;
  /** Rejects every `until`, also those that are called later. */
  close(): void;
}

export function createChanges(): Changes {
  const events = new EventEmitter().setMaxListeners(0);
  let failures = new AbortController();
  const closing = new AbortController();
  let version = 0;
  return {
    notify(): void {
      version += 1;
      events.emit("change");
    },
    next: () => once(events, "change"),
    async until<T>(what: string, check: () => Promise<T | undefined | false>): Promise<T> {
      const failed = failures.signal;
      const late = new AbortController();
      const timer = setTimeout(
        () => late.abort(new Error(`Gave up waiting for ${what}.`)),
        TIMEOUT_MS,
      );
      const signal = AbortSignal.any([failed, late.signal, closing.signal]);
      try {
        for (;;) {
          signal.throwIfAborted();
          const seen = version;
          const result = await check();
          if (result) return result;
          if (seen === version) await once(events, "change", { signal });
        }
      } catch (error) {
        throw signal.aborted ? signal.reason : error;
      } finally {
        clearTimeout(timer);
      }
    },
    close: () => closing.abort(new Error("The demo is ending.")),
    fail(error: Error): void {
      failures.abort(error);
      failures = new AbortController();
    },
  };
}
