import { EventEmitter, once } from "node:events";
import type { Settings } from "../options.js";

interface Process {
  end(): Promise<unknown>;
}

/** A conversation's right to have a process. */
export interface Slot<P> {
  process?: P | undefined;
}

/** Keeps at most `maxProcesses` slots. An idle one gives way, and with none idle a run waits. */
export interface Pool<P> {
  /** Rejects if `signal` aborts during the wait. */
  use<T>(conversation: string, signal: AbortSignal, run: (slot: Slot<P>) => Promise<T>): Promise<T>;
  /** Ends the process of a conversation that has no run. */
  end(conversation: string): Promise<void>;
  /** Ends every process. No run may be left. */
  close(): Promise<void>;
}

export function createPool<P extends Process>({ maxProcesses, idleSeconds }: Settings): Pool<P> {
  /** The slot that was used longest ago comes first. Only an idle slot has a timer. */
  const slots = new Map<string, Slot<P> & { idle?: NodeJS.Timeout | undefined }>();
  const ending = new Set<Promise<unknown>>();
  const events = new EventEmitter().setMaxListeners(0);

  async function end(conversation: string): Promise<void> {
    const slot = slots.get(conversation);
    clearTimeout(slot?.idle);
    slots.delete(conversation);
    const ended = slot?.process?.end();
    if (!ended) return;
    ending.add(ended);
    await ended;
    ending.delete(ended);
  }

  async function take(conversation: string, signal: AbortSignal): Promise<Slot<P>> {
    for (;;) {
      const own = slots.get(conversation);
      const isFull = !own && slots.size >= maxProcesses;
      const [oldest] = (isFull && [...slots].find(([, { idle }]) => idle)) || [];
      if (isFull && oldest === undefined) {
        await once(events, "released", { signal });
        continue;
      }
      const evicted = oldest === undefined ? undefined : end(oldest);
      clearTimeout(own?.idle);
      const slot = { process: own?.process };
      slots.set(conversation, slot);
      await evicted;
      return slot;
    }
  }

  function release(conversation: string, { process }: Slot<P>): void {
    slots.delete(conversation);
    if (process) {
      const idle = setTimeout(() => void end(conversation), idleSeconds * 1000).unref();
      slots.set(conversation, { process, idle });
    }
    events.emit("released");
  }

  return {
    async use(conversation, signal, run) {
      const slot = await take(conversation, signal);
      return run(slot).finally(() => release(conversation, slot));
    },
    end,
    async close(): Promise<void> {
      await Promise.all([...[...slots.keys()].map(end), ...ending]);
    },
  };
}
