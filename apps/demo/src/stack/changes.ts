import { EventEmitter, once } from "node:events";

/** Only ends a hang. A real model on a slow day needs most of it. */
const PATIENCE_MS = 180_000;

/** Tells whoever waits that the bot or a chat has moved on. */
export interface Changes {
  notify(): void;
  next(): Promise<unknown>;
  /** Resolves to the first truthy result of `check`, which runs now and after every change. */
  until<T>(what: string, check: () => Promise<T | undefined | false>): Promise<T>;
  /** Rejects all that is waiting now. */
  fail(error: Error): void;
  /** Rejects all that is waiting, now or later. */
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
        PATIENCE_MS,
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
