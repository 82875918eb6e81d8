import { warn } from "@turnkeeper/channel-kit";
import { retryUnlessDenied } from "../api/retry.js";
import type { Session } from "./context.js";

export function warnUnreadable(session: Session, channel: string, error: unknown): void {
  const message = `Cannot read Discord channel ${channel}. ${session.api.describe(error)}`;
  warn(session, "chat-unreadable", message);
}

/** Runs `job` in a channel's queue. Health fails until the job succeeds or Discord denies it. */
export function enqueue<T>(
  session: Session,
  id: string,
  job: () => Promise<T>,
): Promise<T | undefined> {
  const { api, queues, health, signal } = session;
  const cause = `channel ${id}`;
  return queues(id, async () => {
    const result = await retryUnlessDenied(job, {
      signal,
      onFailure: (error) =>
        health(cause, `Messages in Discord channel ${id} are held up. ${api.describe(error)}`),
      onDenied: (error) => warnUnreadable(session, id, error),
    });
    health(cause, undefined);
    return result;
  });
}
