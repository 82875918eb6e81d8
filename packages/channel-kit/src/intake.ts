import type { InboundMessage, Inbox, Place, Sender } from "@turnkeeper/core/adapter";
import { type Listening, warn } from "./lifecycle.js";
import { retry } from "./retry.js";

type Reporting = Pick<Listening, "name" | "report" | "describe">;

/**
 * Stores a message. Confirm the message to the platform only after this resolves; if it rejects,
 * the bot is shutting down, and the platform must deliver the message again.
 *
 * Resolves to whether the message is Turnkeeper's. In a chat that is not listed, only a pairing
 * code or an admin's `/allow` is, and nothing else is stored.
 */
export async function storeMessage(
  inbox: Inbox,
  { place, message, isListed }: { place: Place; message: InboundMessage; isListed: boolean },
): Promise<boolean> {
  if (isListed) {
    await inbox.receive(place, message);
    return true;
  }
  if (await inbox.offer?.(place, message)) return true;
  inbox.unlisted(place);
  return false;
}

/** Passes on the press of a button, and never rejects. Show `text` to the person who pressed. */
export async function passPress(
  listening: Reporting,
  inbox: Inbox,
  { place, by, value }: { place: Place; by: Sender; value: string },
): ReturnType<Inbox["press"]> {
  try {
    return await inbox.press(place, by, value);
  } catch (error) {
    const message = `A button press was not recorded: ${listening.describe(error)}`;
    warn(listening, "press-failed", message);
    return { accepted: false, text: "That did not go through. Please press again." };
  }
}

/**
 * Repeats work on `inbox.notes` while the store fails, as the inbox does for a message. It resolves
 * to `undefined` if the channel stops first.
 */
export function retryStore<Result>(
  { name, report, describe, signal }: Reporting & Pick<Listening, "signal">,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  function onFailure(error: unknown, failures: number): void {
    const message = `The store failed, so messages from ${name} wait: ${describe(error)}`;
    if (failures === 1) warn({ name, report }, "notes-failed", message);
  }
  return retry(work, { signal, onFailure });
}

/** Runs the jobs of each key one at a time, in order. A job that fails holds up no later job. */
export type Queues = <Result>(key: string, job: () => Promise<Result>) => Promise<Result>;

/** For a platform that pushes events without waiting: the inbox needs each chat's in order. */
export function createQueues(): Queues {
  const lastJobs = new Map<string, Promise<void>>();
  return (key, job) => {
    const result = (lastJobs.get(key) ?? Promise.resolve()).then(job);
    const forget = (): void => {
      if (lastJobs.get(key) === ended) lastJobs.delete(key);
    };
    const ended: Promise<void> = result.then(forget, forget);
    lastJobs.set(key, ended);
    return result;
  };
}
