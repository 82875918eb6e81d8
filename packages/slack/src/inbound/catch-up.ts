import { retry, warn } from "@turnkeeper/channel-kit";
import { Fault, isPermanent } from "@turnkeeper/core/adapter";
import { hasCode } from "../api/failures.js";
import { historyPages, readHistory } from "../api/history.js";
import { compareTs, isAfter } from "../api/ids.js";
import type { Message } from "../api/payloads.js";
import type { Chat, Session } from "./context.js";
import { takeMessage } from "./intake.js";
import { cursorOf, knownThreads, startedChats } from "./notes.js";

// History lists a thread under its root, however new its replies are. So older roots are searched too.

/** How many top-level messages from before the gap are searched for new replies. */
const OLDER_MESSAGES = 1000;
/** How many known threads with still older roots are read, at one request each. */
const OLDER_THREADS = 30;

/**
 * Repeats `task` until it succeeds, Slack refuses it or the socket closes. Health fails meanwhile,
 * except during a rate limit, which any long catch-up meets.
 */
export async function keepTrying<T>(
  session: Session,
  subject: string,
  task: () => Promise<T>,
): Promise<T | undefined> {
  const { api, health, signal } = session;
  const explain = (error: unknown): string => `Cannot read ${subject}. ${api.describe(error)}`;
  const attempt = (): Promise<T | undefined> =>
    task().catch((error: unknown) => {
      if (!isPermanent(error)) throw error;
      return void warn(session, "chat-unreadable", explain(error));
    });
  function onFailure(error: unknown): void {
    if (!(error instanceof Fault && error.waitMs !== undefined)) health(subject, explain(error));
  }
  const result = await retry(attempt, { signal, onFailure });
  health(subject, undefined);
  signal.throwIfAborted();
  return result;
}

/** The top-level messages after `cursor`, and the threads that may have replies after it. */
async function scan(
  session: Session,
  { chat, channel }: Chat,
  cursor: string,
): Promise<{ messages: Message[]; threads: string[] }> {
  const messages: Message[] = [];
  const threads: string[] = [];
  let older = 0;
  for await (const page of historyPages(session.api, { channel }, session.signal)) {
    for (const message of page) {
      const { ts, reply_count, latest_reply } = message;
      if (isAfter(ts, cursor)) messages.push(message);
      else older += 1;
      if (latest_reply ? isAfter(latest_reply, cursor) : reply_count) threads.push(ts);
    }
    const reached = page.at(-1)?.ts;
    if (older < OLDER_MESSAGES || reached === undefined) continue;
    const beyond = (await knownThreads(session, chat)).filter((root) => isAfter(reached, root));
    threads.push(...beyond.slice(0, OLDER_THREADS));
    break;
  }
  return { messages, threads };
}

/** Passes on what a chat has had since its cursor, once for each socket. Call it in the channel's queue. */
export async function catchUp(session: Session, where: Chat): Promise<void> {
  const { api, access, caughtUp, signal } = session;
  const { chat, channel } = where;
  if (caughtUp.has(channel) || !access.settings({ chat })) return;
  const step = <T>(task: () => Promise<T>): Promise<T | undefined> =>
    keepTrying(session, `Slack chat ${chat}`, task);

  const cursor = await step(() => cursorOf(session, chat));
  const found = cursor === undefined ? undefined : await step(() => scan(session, where, cursor));
  if (cursor !== undefined && found) {
    const missed = found.messages;
    for (const thread of found.threads) {
      const replies = await step(() =>
        readHistory(api, { channel, thread, oldest: cursor }, signal).catch((error: unknown) =>
          hasCode(error, "thread_not_found") ? [] : Promise.reject(error),
        ),
      );
      for (const reply of replies ?? [])
        if (reply.ts !== thread && isAfter(reply.ts, cursor)) missed.push(reply);
    }
    // One cursor serves the chat and its threads, so it may only move in the order of time.
    for (const message of missed.sort((a, b) => compareTs(a.ts, b.ts)))
      await step(() => takeMessage(session, where, message));
  }
  caughtUp.add(channel);
}

/** Catches up on one listed chat after another. A chat in which somebody writes does not wait for this. */
export async function catchUpOnAll(session: Session): Promise<void> {
  const { access, directory, queues, signal } = session;
  const chats = await keepTrying(session, "the store", () => startedChats(session));
  for (const chat of chats?.filter((chat) => access.settings({ chat })) ?? []) {
    const locate = (): ReturnType<typeof directory.locate> => directory.locate({ chat }, signal);
    const { channel } = (await keepTrying(session, `Slack chat ${chat}`, locate)) ?? {};
    if (channel) await queues(channel, () => catchUp(session, { chat, channel }));
  }
}
