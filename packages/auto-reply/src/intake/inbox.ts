import type { Address, InboundMessage, Inbox, Place, Sender, Store } from "@turnkeeper/core";
import { channelId } from "@turnkeeper/core/adapter";
import {
  type Arrival,
  admit,
  admitDeletion,
  admitEdit,
  allMessageIds,
  asEdit,
  changeAccess,
  checkInbound,
  type Entry,
  emptyState,
  isBlocked,
  listsItsChat,
  type NewEntry,
  pressOutcome,
  type Read,
  recentMessages,
  restoreIn,
  storable,
  takePress,
  takeUndoPress,
  wouldAnswer,
} from "@turnkeeper/core/internal";
import { digest } from "../digest.js";
import { ACCESS_FRESH_MS, accessLists, type BotScope, conversationAt, policyAt } from "../scope.js";
import { listSkills } from "../skills.js";
import { callStore, conversationsOf, reader, retryStore } from "../store/calls.js";
import { record as recordIn } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";
import { reportFault } from "../supervision/faults.js";
import { ledgerOf, refreshLedger } from "../worker/spending.js";
import { takePairingCode } from "./pairing.js";

/** Each unlisted chat is logged once. This bounds the memory that strangers' chats can take. */
const MOST_UNLISTED_REMEMBERED = 10_000;

/** Bounds the size of one entry, when all of a conversation's messages are deleted. */
const DELETED_AT_ONCE = 2000;

/** The conversations of a chat's threads, whose ids begin with the chat's. */
async function threadsOf(store: Store, chat: string): Promise<string[]> {
  const threads: string[] = [];
  for await (const id of conversationsOf(store, chat)) threads.push(id);
  return threads;
}

/** An event's arrival in a listed chat, with the means to read that chat's journal. */
interface ListedArrival extends Arrival {
  conversation: string;
  read: Read<Entry>;
}

/** Records a channel's events in the journal. The conversation's worker then acts on them. */
export function createInbox(scope: BotScope, deaf: Inbox["deaf"]): Inbox {
  const { store, channel, bot, report, closing, access } = scope;
  const id = channelId({ platform: channel.platform, bot: bot.id });
  const notes = store.notes(id);
  const unlistedChats = new Set<string>();

  const record = (conversation: string, key: string, entry: NewEntry): Promise<boolean> =>
    recordIn(scope, { conversation, key, entry });

  const addressOf = (place: Place): Address => ({
    platform: channel.platform,
    bot: bot.id,
    ...place,
  });

  const readerOf =
    (conversation: string): Read<Entry> =>
    (range) =>
      retryStore(scope, () => reader(store, conversation)(range), {
        giveUp: closing,
        conversation,
      });

  async function recordDeletion(
    arrival: Pick<ListedArrival, "conversation" | "read" | "now">,
    ids: readonly string[],
  ): Promise<void> {
    const entry = await admitDeletion(ids.map(String), arrival);
    if (entry) await record(arrival.conversation, `deleted:${digest(ids)}`, entry);
  }

  function unlisted({ chat }: Place): void {
    if (unlistedChats.has(chat)) return;
    if (unlistedChats.size >= MOST_UNLISTED_REMEMBERED) unlistedChats.clear();
    unlistedChats.add(chat);
    const message = `ignoring ${channel.platform} chat ${chat}, which is not listed. To answer there, add "${chat}" to chats, or have an admin send /allow in it.`;
    report({
      level: "info",
      event: "unlisted-chat",
      message,
      detail: { platform: channel.platform, chat },
    });
  }

  /**
   * Runs `task` if the chat is listed. A fault that no retry mends drops this one event, so that a
   * bad event cannot stop the intake of every chat.
   */
  async function inListedChat(
    place: Place,
    task: (arrival: ListedArrival) => Promise<unknown>,
  ): Promise<void> {
    await access.refresh(ACCESS_FRESH_MS);
    const policy = policyAt(scope, place);
    if (!policy) return unlisted(place);
    const conversation = conversationAt(scope, place);
    const read = readerOf(conversation);
    try {
      await task({
        conversation,
        policy,
        read,
        now: Date.now(),
        handle: bot.handle,
        restore: policy.inConfig ? access.value.restore : restoreIn(access.value, place.chat),
        loadState: () => loadState(store, conversation).catch(() => emptyState()),
        listSkills: () => listSkills(scope, conversation, policy),
      });
    } catch (error) {
      if (closing.aborted) throw error;
      const what = "a message could not be stored, and is lost";
      reportFault({ scope, id: conversation }, { event: "message-dropped", what }, error);
    }
  }

  const receive: Inbox["receive"] = (place, given) =>
    inListedChat(place, async (arrival) => {
      const message = storable(checkInbound(given, arrival.now), arrival);
      if (!message || (await takePairingCode(scope, place, message))) return;
      const entry = await admit(message, arrival);
      if (entry) await record(arrival.conversation, `message:${message.id}`, entry);
    });

  /** Lists the chat if the message is an admin's `/allow`. The command is then stored and answered. */
  async function takeAllow(place: Place, message: InboundMessage): Promise<void> {
    const arrival = { handle: bot.handle, restore: access.value.restore };
    if (!listsItsChat(message, arrival, accessLists(scope))) return;
    const change = { list: "chats", id: place.chat, on: true } as const;
    await recordIn(scope, changeAccess(addressOf(place), message.id, change, Date.now()));
    await access.refresh();
  }

  return {
    receive,

    async offer(place, message): Promise<boolean> {
      await access.refresh(ACCESS_FRESH_MS);
      if (isBlocked(message.sender, accessLists(scope))) return false;
      if (await takePairingCode(scope, place, message)) return true;
      await takeAllow(place, message);
      if (!access.value.chats.has(place.chat)) return false;
      await receive(place, message);
      return true;
    },

    allowed: () => access.value.chats,

    async awaitsConfirmation({ chat }): Promise<boolean> {
      const waits = (): boolean => access.value.unconfirmed?.chats.has(chat) ?? false;
      if (waits()) await access.refresh();
      return waits();
    },

    async wouldAnswer(place, given): Promise<boolean> {
      let answers = false;
      await inListedChat(place, async (arrival) => {
        const message = storable(checkInbound(given, arrival.now), arrival);
        await refreshLedger(scope);
        const limits = { address: addressOf(place), ledger: ledgerOf(scope), flood: scope.flood };
        answers = !!message && (await wouldAnswer(message, { ...arrival, ...limits }));
      });
      return answers;
    },

    edited: (place, given, editedAt) =>
      inListedChat(place, async (arrival) => {
        const { conversation } = arrival;
        const message = storable(checkInbound(given, arrival.now), arrival);
        if (!message) return;
        const admitted = await admit(message, arrival);
        const content = asEdit(message, editedAt, arrival);
        const { first, edit } = await admitEdit(content, admitted, arrival);
        if (first && (await record(conversation, `message:${message.id}`, first))) return;
        // Two edits can be made in the same second, so the text is part of the key.
        const key = `edit:${digest([message.id, editedAt, message.text])}`;
        if (edit) await record(conversation, key, edit);
      }),

    deleted: (place, ids) => inListedChat(place, (arrival) => recordDeletion(arrival, ids)),

    async gone(place): Promise<void> {
      const own = conversationAt(scope, place);
      const threads = place.thread
        ? []
        : await retryStore(scope, () => threadsOf(store, own), { giveUp: closing });
      for (const conversation of [own, ...threads]) {
        const read = readerOf(conversation);
        const ids = await allMessageIds(read);
        for (let from = 0; from < ids.length; from += DELETED_AT_ONCE) {
          const some = ids.slice(from, from + DELETED_AT_ONCE);
          await recordDeletion({ conversation, read, now: Date.now() }, some);
        }
      }
    },

    recent: (place, limit) => recentMessages(reader(store, conversationAt(scope, place)), limit),

    async press(
      place: Place,
      by: Sender,
      value: string,
    ): Promise<{ accepted: boolean; text: string }> {
      await access.refresh(ACCESS_FRESH_MS);
      const policy = policyAt(scope, place);
      const conversation = conversationAt(scope, place);
      // If the store fails here, the press is rejected, so that the person is asked to press again.
      const state = policy && (await loadState(store, conversation));
      const moment = policy && { now: Date.now(), policy };
      const press =
        state &&
        moment &&
        (takeUndoPress(state, by, value, moment) ?? takePress(state, by, value, moment));
      const counted = press?.counted;
      const isRecorded = !!counted && (await record(conversation, counted.key, counted.entry));
      return pressOutcome(press, isRecorded, scope.policy);
    },

    unlisted,
    deaf,
    notes: {
      list: (prefix) => callStore(() => notes.list(prefix)),
      set: (key, value) => callStore(() => notes.set(key, value)),
    },
    // A standby machine that takes the lead must learn which chats were allowed meanwhile, so that
    // its channel fetches their missed messages too.
    lead: (task, stop) =>
      store.lead(id)((term) => {
        access.refresh().catch(() => {});
        return task(term);
      }, stop),
  };
}
