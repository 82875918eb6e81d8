import { once } from "node:events";
import type { Bot, InboundMessage, Inbox, Place, Report, Sender } from "@turnkeeper/core";
import { createWatch } from "../watch.js";

/**
 * An inbox that records what a channel gives it. Pass one to several channels in turn to model
 * restarts.
 */
export interface RecordingInbox {
  readonly inbox: Inbox;
  /** The two arguments of `Channel.listen`. */
  connect(bot: Bot): Promise<Inbox>;
  report(report: Report): void;
  readonly bots: Bot[];
  readonly reports: Report[];
  /** Each message once, in the order of its first arrival, as a store would keep them. */
  readonly received: { place: Place; message: InboundMessage }[];
  /** The id of every message passed to `receive`, repeats and failed calls included. */
  readonly offered: string[];
  /** Every edit and deletion that was passed on, repeats included. */
  readonly edits: { place: Place; message: InboundMessage; editedAt: number }[];
  readonly deletions: { place: Place; ids: readonly string[] }[];
  readonly presses: { place: Place; by: Sender; value: string }[];
  readonly unlisted: Place[];
  /** Every message from an unlisted place that was passed to `offer`. */
  readonly offers: { place: Place; message: InboundMessage }[];
  /** What `allowed` gives. */
  readonly allowed: Set<string>;
  readonly deafness: (string | undefined)[];
  readonly notes: Map<string, string>;
  /** Runs before a message or an edit is kept. Make it wait for a slow store, or reject for a shutdown. */
  beforeReceive: (message: InboundMessage) => void | Promise<void>;
  /** What `offer` answers. Default: `false`. */
  takesOffer: (message: InboundMessage) => boolean | Promise<boolean>;
  /** What `press` answers. */
  verdict: { accepted: boolean; text: string };
  /** Gives or takes the lead. The inbox starts as the leader. */
  setLeader(leader: boolean): void;
  texts(): string[];
  /** Resolves to the first truthy result of `check`, which runs now and after every call. */
  until<T>(check: () => T | undefined | false): Promise<T>;
}

export function createRecordingInbox(): RecordingInbox {
  const watch = createWatch();
  const kept = new Set<string>();
  let leader = true;

  function record<T>(list: T[], item: T): void {
    list.push(item);
    watch.changed();
  }

  const inbox: Inbox = {
    async receive(place: Place, message: InboundMessage): Promise<void> {
      record(recording.offered, message.id);
      await recording.beforeReceive(message);
      const key = JSON.stringify([place.chat, place.thread, message.id]);
      if (kept.has(key)) return;
      kept.add(key);
      record(recording.received, { place, message });
    },
    async edited(place, message, editedAt): Promise<void> {
      await recording.beforeReceive(message);
      record(recording.edits, { place, message, editedAt });
    },
    deleted: async (place, ids) => record(recording.deletions, { place, ids }),
    async press(place, by, value) {
      record(recording.presses, { place, by, value });
      return recording.verdict;
    },
    unlisted: (place) => record(recording.unlisted, place),
    async offer(place, message): Promise<boolean> {
      record(recording.offers, { place, message });
      return recording.takesOffer(message);
    },
    allowed: () => recording.allowed,
    deaf: (reason) => record(recording.deafness, reason),
    notes: {
      list: async (prefix) =>
        new Map([...recording.notes].filter(([key]) => key.startsWith(prefix))),
      async set(key: string, value: string): Promise<void> {
        recording.notes.set(key, value);
        watch.changed();
      },
    },
    async lead(task, stop): Promise<void> {
      if (!stop.aborted) void once(stop, "abort").then(watch.changed);
      while (!stop.aborted) {
        await watch.until(() => leader || stop.aborted);
        if (stop.aborted) return;
        const term = new AbortController();
        const over = watch.until(() => !leader || stop.aborted).then(() => term.abort());
        await Promise.all([task(term.signal), over]);
      }
    },
  };

  const recording: RecordingInbox = {
    inbox,
    async connect(bot: Bot): Promise<Inbox> {
      record(recording.bots, bot);
      return inbox;
    },
    report: (report) => record(recording.reports, report),
    bots: [],
    reports: [],
    received: [],
    offered: [],
    edits: [],
    deletions: [],
    presses: [],
    unlisted: [],
    offers: [],
    allowed: new Set(),
    deafness: [],
    notes: new Map(),
    beforeReceive: () => undefined,
    takesOffer: () => false,
    verdict: { accepted: true, text: "Allowed." },
    setLeader(value: boolean): void {
      leader = value;
      watch.changed();
    },
    texts: () => recording.received.map(({ message }) => message.text),
    until: watch.until,
  };
  return recording;
}
