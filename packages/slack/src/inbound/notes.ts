// How far the bot has read. Stores hold these keys, so they cannot be renamed. A key ends in a
// colon, because notes are read by prefix.
import { readNote } from "@turnkeeper/channel-kit";
import { compareTs, isAfter } from "../api/ids.js";
import type { Context } from "./context.js";

/** Where a chat's history begins for the bot. Older messages are never answered. */
const START = "start:";
/** The inbox has every message of the chat up to here, in threads too. */
const CURSOR = "cursor:";
/** A thread that the inbox knows: whether it is the bot's, and the `ts` of its latest message. */
const THREAD = "thread:";

const read = ({ inbox }: Context, prefix: string, id: string): Promise<string | undefined> =>
  readNote(inbox.notes, `${prefix}${id}:`);

async function write(context: Context, prefix: string, id: string, value: string): Promise<void> {
  // After the socket has closed, another machine may be reading the chat.
  context.signal.throwIfAborted();
  await context.inbox.notes.set(`${prefix}${id}:`, value);
}

async function list({ inbox }: Context, prefix: string): Promise<[id: string, value: string][]> {
  const notes = await inbox.notes.list(prefix);
  return [...notes].map(([key, value]) => [key.slice(prefix.length, -1), value]);
}

export const startOf = (context: Context, chat: string): Promise<string | undefined> =>
  read(context, START, chat);

/** The chats that have ever been listed. */
export const startedChats = async (context: Context): Promise<string[]> =>
  (await list(context, START)).map(([chat]) => chat);

export const setStart = (context: Context, chat: string, ts: string): Promise<void> =>
  write(context, START, chat, ts);

/** The `ts` after which a chat is unread, or nothing if it has never been listed. */
export async function cursorOf(context: Context, chat: string): Promise<string | undefined> {
  const [start, cursor] = await Promise.all([startOf(context, chat), read(context, CURSOR, chat)]);
  return start && cursor && isAfter(cursor, start) ? cursor : start;
}

export async function advanceCursor(context: Context, chat: string, ts: string): Promise<void> {
  const cursor = await cursorOf(context, chat);
  if (cursor === undefined) await setStart(context, chat, ts);
  else if (isAfter(ts, cursor)) await write(context, CURSOR, chat, ts);
}

/** A thread is `ours` if it began with a question to the bot, or with one of the bot's posts. */
export type Owner = "ours" | "theirs";

interface Thread {
  chat: string;
  thread: string;
}

export async function ownerOf(context: Context, place: Thread): Promise<Owner | undefined> {
  const note = await read(context, THREAD, `${place.chat}:${place.thread}`);
  return note === undefined ? undefined : note.startsWith("ours") ? "ours" : "theirs";
}

export const noteThread = (
  context: Context,
  { chat, thread }: Thread,
  owner: Owner,
  latest: string,
): Promise<void> => write(context, THREAD, `${chat}:${thread}`, `${owner} ${latest}`);

/** The roots of the chat's known threads, with the one that was last written in first. */
export async function knownThreads(context: Context, chat: string): Promise<string[]> {
  const latest = (note: string): string => note.slice(note.indexOf(" ") + 1);
  return (await list(context, `${THREAD}${chat}:`))
    .sort(([, a], [, b]) => compareTs(latest(b), latest(a)))
    .map(([thread]) => thread);
}
