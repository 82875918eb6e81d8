import { setMaxListeners } from "node:events";
import {
  type Bot,
  type Channel,
  describeError,
  type Inbox,
  isPermanent,
  type Reporter,
} from "@turnkeeper/core/adapter";
import { retry } from "./retry.js";

/** What a channel's receiving side works with, from one `listen` to the next `stop`. */
export interface Listening {
  /** The platform's name as people write it, such as "Telegram". */
  name: string;
  /** Aborts when the channel stops. */
  signal: AbortSignal;
  report: Reporter;
  /** Words an error without the bot's token. */
  describe(error: unknown): string;
  /** Says which bot this is, and resolves to its inbox. Call it once. */
  connect(bot: Bot): Promise<Inbox>;
  /** Leaves work running. `stop` waits for the work, and its failure fails the bot's health. */
  background(work: Promise<unknown>): void;
}

export interface Lifecycle {
  /** Makes the channel's `listen`. If `start` rejects, the work that it began is stopped. */
  listen(start: (listening: Listening) => Promise<void>): Channel["listen"];
  stop(): Promise<void>;
  /** The inbox of the latest `connect`. It stays after `stop`, since sending goes on. */
  inbox(): Inbox | undefined;
  /** Passes a report to the reporter of the latest `listen`. */
  report: Reporter;
}

/** A report's event, such as `telegram-unreachable`. */
const eventName = (name: string, what: string): string => `${name.toLowerCase()}-${what}`;

/** Reports a warning, whose event is the platform's name and then `what`. */
export function warn(
  { name, report }: Pick<Listening, "name" | "report">,
  what: string,
  message: string,
): void {
  report({ level: "warn", event: eventName(name, what), message });
}

/** Starts and stops a channel. A channel that has stopped can listen again. */
export function createLifecycle(
  name: string,
  describe: Listening["describe"] = describeError,
): Lifecycle {
  const running = new Set<Promise<unknown>>();
  let stopping: AbortController | undefined;
  let inbox: Inbox | undefined;
  let reporter: Reporter | undefined;

  async function stop(): Promise<void> {
    stopping?.abort();
    // Work that is ending may start more work, which the loop over a Set also reaches.
    for (const work of running) await work;
  }

  function open(connect: Listening["connect"], report: Reporter): Listening {
    reporter = report;
    stopping = new AbortController();
    const { signal } = stopping;
    // Every request and every wait in progress listens for the stop.
    setMaxListeners(0, signal);

    function fail(error: unknown): void {
      if (signal.aborted) return;
      const message = `Messages from ${name} no longer arrive, so restart the bot. ${describe(error)}`;
      report({ level: "error", event: eventName(name, "failed"), message });
      inbox?.deaf(message);
    }

    return {
      name,
      signal,
      report,
      describe,
      async connect(bot: Bot): Promise<Inbox> {
        inbox = await connect(bot);
        return inbox;
      },
      background(work: Promise<unknown>): void {
        const watched: Promise<unknown> = work.catch(fail).finally(() => running.delete(watched));
        running.add(watched);
      },
    };
  }

  return {
    listen: (start) => async (connect, report) => {
      if (stopping && !stopping.signal.aborted) {
        throw new Error(`This ${name} channel is listening already. Attach it only once.`);
      }
      try {
        await start(open(connect, report));
      } catch (error) {
        await stop();
        throw error;
      }
    },
    stop,
    inbox: () => inbox,
    report: (report) => reporter?.(report),
  };
}

/**
 * Asks the platform who the bot is, and then runs `start`. If the first try gives a permanent
 * `Fault`, such as a bad token, this rejects. After any other failure it resolves, and the tries go
 * on in the background, so that an outage does not keep the program from starting. `isLate` tells
 * `start` that `listen` has resolved and can no longer reject.
 */
export async function identifyThenStart<Identity extends object>(
  { name, signal, report, describe, background }: Listening,
  identify: () => Promise<Identity>,
  start: (identity: Identity, isLate: boolean) => Promise<void>,
): Promise<void> {
  let lastMessage: string | undefined;

  function onFailure(error: unknown): void {
    const level = isPermanent(error) ? "error" : "warn";
    const message = `${name} cannot be reached yet; trying again. ${describe(error)}`;
    if (message !== lastMessage) report({ level, event: eventName(name, "unreachable"), message });
    lastMessage = message;
  }

  async function startAfterOutage(): Promise<void> {
    const identity = await retry(identify, { signal, onFailure });
    if (identity) await start(identity, true);
  }

  const identity = await identify().catch((error: unknown) => {
    if (isPermanent(error)) throw error;
    if (!signal.aborted) onFailure(error);
  });
  if (identity) await start(identity, false);
  else background(startAfterOutage());
}
