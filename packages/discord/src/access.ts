import {
  type Access,
  type AccessLists,
  createAccess,
  createQueues,
  type Lifecycle,
  readNote,
} from "@turnkeeper/channel-kit";
import type { ChatSettings, Place } from "@turnkeeper/core/adapter";
import type * as z from "zod";
import { discordAccessSchema } from "./options.js";

/** A note with the ids of a channel's category and server, nearest first. */
const ANCESTORS = "above:";
/** A note with the channel of a thread whose own entry has a `schedule`. */
const PARENT = "parent:";

/**
 * The access lists, with Discord's nesting: an entry also lists all that is under it. A place does
 * not name its category or server, so the machine that holds the gateway saves those as notes, and
 * every machine reads them from there.
 */
export interface DiscordAccess extends Pick<AccessLists, "setAccess" | "ids" | "isFunction"> {
  /** The lists as given, which know nothing of the nesting. */
  readonly lists: AccessLists;
  /** Dispatches `change` after `setAccess`. */
  readonly events: EventTarget;
  /** The nearest entry that lists the place. Its `id` tells which entry that is. */
  settings(place: Place): ChatSettings | undefined;
  /** Reads the notes that `settings` needs for one place. */
  loadSettings(place: Place): Promise<void>;
  /** Reads the ancestors of every channel. */
  loadAncestors(): Promise<void>;
  /** Saves a channel's category and server, if one of them lists the channel or once did. */
  saveAncestors(channel: string, ancestors: readonly string[]): Promise<void>;
  saveParent(thread: string, channel: string): Promise<void>;
}

export function createDiscordAccess(
  first: z.output<typeof discordAccessSchema>,
  lifecycle: Lifecycle,
): DiscordAccess {
  const lists = createAccess(first, lifecycle, discordAccessSchema);
  const events = new EventTarget();
  const ancestorsOf = new Map<string, string>();
  const scheduledThreads = new Set<string>();
  const queues = createQueues();

  const firstEntry = (ids: readonly (string | undefined)[]): ChatSettings | undefined =>
    ids.map((chat) => (chat ? lists.configured({ chat }) : undefined)).find(Boolean);

  function configured({ chat, thread }: Place): ChatSettings | undefined {
    if (lists.isFunction()) return lists.configured({ chat, thread });
    const own = firstEntry([thread, chat]);
    // A thread's schedule runs in the thread's conversation. The thread's id also works as a chat,
    // for example in `turnkeeper send`, and the schedule must not run there a second time.
    if (own && !scheduledThreads.has(chat)) return own;
    // A schedule posts in one chat, and not in each channel of a server.
    const entry = own ?? firstEntry(ancestorsOf.get(chat)?.split(" ") ?? []);
    return entry && { ...entry, schedule: undefined };
  }

  function allowedFromChat({ chat, thread }: Place): ChatSettings | undefined {
    const id = [thread, chat].find((one) => one && lifecycle.inbox()?.allowed?.().has(one));
    return id === undefined ? undefined : { id };
  }

  /** With an empty `channel`, it reads the notes of all channels. */
  async function readAncestors(channel: string): Promise<void> {
    for (const [key, ids] of (await lifecycle.inbox()?.notes.list(ANCESTORS + channel)) ?? []) {
      ancestorsOf.set(key.slice(ANCESTORS.length), ids);
    }
  }

  return {
    lists,
    events,
    ids: lists.ids,
    isFunction: lists.isFunction,
    setAccess(given: Parameters<Access["setAccess"]>[0]): void {
      lists.setAccess(given);
      events.dispatchEvent(new Event("change"));
    },
    settings: (place) => configured(place) ?? allowedFromChat(place),
    async loadSettings({ chat }: Place): Promise<void> {
      if (lists.isFunction()) return;
      const entry = lists.configured({ chat });
      if (!entry) return queues(chat, () => readAncestors(chat));
      const isThread = entry.schedule && (await readNote(lifecycle.inbox()?.notes, PARENT + chat));
      if (isThread) scheduledThreads.add(chat);
    },
    loadAncestors: () => readAncestors(""),
    saveAncestors: (channel, ancestors) =>
      queues(channel, async () => {
        if (lists.isFunction() || !(ancestorsOf.has(channel) || firstEntry(ancestors))) return;
        // Another machine may have changed the note since this one read it.
        await readAncestors(channel);
        const note = ancestors.join(" ");
        if (ancestorsOf.get(channel) !== note) {
          await lifecycle.inbox()?.notes.set(ANCESTORS + channel, note);
        }
        ancestorsOf.set(channel, note);
      }),
    async saveParent(thread: string, channel: string): Promise<void> {
      if (!scheduledThreads.has(thread))
        await lifecycle.inbox()?.notes.set(PARENT + thread, channel);
      scheduledThreads.add(thread);
    },
  };
}
