import type { Bot, Channel, Hold, Inbox, Release } from "@turnkeeper/core";
import { channelId } from "@turnkeeper/core/adapter";
import {
  accessJournalId,
  createFloodCounter,
  emptyAccess,
  noteAccess,
} from "@turnkeeper/core/internal";
import { unlessAborted, untilAny } from "@turnkeeper/waiting";
import type { ChannelHealth } from "./admin/health.js";
import { describeUnconfirmed, recordRestore } from "./admin/restore.js";
import { createInbox } from "./intake/inbox.js";
import type { BotScope, Services } from "./scope.js";
import { retryStore } from "./store/calls.js";
import { followJournal } from "./store/shared-journal.js";
import { DEADLINES, supervise } from "./supervision/supervise.js";
import { serveConversation } from "./worker/loop.js";
import { keepUp } from "./worker/upkeep.js";

/** One attached channel: its intake, and the workers for its conversations. */
export interface Connection {
  /** Resolves once the channel listens and the runner is known to work. */
  ready: Promise<void>;
  /** Absent until the bot has logged in. */
  scope(): BotScope | undefined;
  health(): ChannelHealth;
  /** Resolves when every worker that has lost its hold on this conversation has ended. */
  released(conversation: string): Promise<void>;
  /** Restarts the upkeep, so that changed schedules and retention settings take effect. */
  reconfigure(): void;
  /** Stops receiving, and waits for the workers. */
  close(): Promise<void>;
}

export function connectChannel(
  channel: Channel,
  services: Services,
  runnerReady: Promise<void>,
): Connection {
  const { store, report, bots } = services;
  const { platform } = channel;
  const stop = new AbortController();
  const workers = new Map<Hold, Promise<unknown>>();
  let scope: BotScope | undefined;
  let ownId: string | undefined;
  let attachedTwice: Error | undefined;
  let working: Promise<void> | undefined;
  let upkeep = { stop: new AbortController(), done: Promise.resolve() };
  let deaf: string | undefined = "it has not connected yet";

  function setDeaf(reason: string | undefined): void {
    if (reason === deaf) return;
    deaf = reason;
    if (scope) scope.hearingSince = reason === undefined ? Date.now() : undefined;
    const detail = { platform };
    if (reason === undefined)
      report({ level: "info", event: "hearing", message: `${platform} is connected`, detail });
    else
      report({
        level: "warn",
        event: "deaf",
        message: `${platform} cannot receive: ${reason}`,
        detail,
      });
  }

  async function worker(hold: Hold, bot: BotScope): Promise<Release> {
    // After a failed start, `ready` rejects with the cause. The conversation is given back untouched,
    // for a bot that does start.
    if (!(await hasStarted)) return { wakeAt: Date.now() + 1000 };
    const serving = untilAny([hold.lost, services.halted], (abandoned) =>
      serveConversation(hold, bot, abandoned),
    );
    workers.set(
      hold,
      serving.catch(() => {}),
    );
    try {
      return await serving;
    } finally {
      workers.delete(hold);
    }
  }

  function restartUpkeep(): void {
    upkeep.stop.abort();
    const next = new AbortController();
    const start = async (): Promise<void> => {
      if (scope && !stop.signal.aborted) await keepUp(scope, next.signal);
    };
    upkeep = { stop: next, done: upkeep.done.then(start) };
  }

  async function connect(bot: Bot): Promise<Inbox> {
    const id = channelId({ platform, bot: bot.id });
    if (bots.has(id) && id !== ownId) {
      const message = `Bot ${id} is attached already. Give one channel all of its chats, or use another bot's token.`;
      attachedTwice = new Error(message);
      setDeaf(message);
      throw attachedTwice;
    }
    const access = followJournal(
      services,
      accessJournalId({ platform, bot: bot.id }),
      emptyAccess(),
      noteAccess,
    );
    const shared = { channel, bot, access, flood: createFloodCounter(), asking: new Map() };
    const connected: BotScope = { ...services, ...shared };
    bots.set(id, connected);
    ownId = id;
    await retryStore(services, () => recordRestore(store, { platform, bot: bot.id }), {
      giveUp: stop.signal,
    });
    await access.refresh();
    const restored = describeUnconfirmed(access.value);
    if (restored)
      report({ level: "warn", event: "restored", message: restored, detail: { platform } });
    scope = connected;
    setDeaf(undefined);
    const work = (): Promise<void> =>
      store.work(id, (hold) => worker(hold, connected), stop.signal);
    working = retryStore(services, work, { giveUp: stop.signal }).catch(() => {});
    restartUpkeep();
    return createInbox(connected, setDeaf);
  }

  // Listening starts a tick later, because a channel may call `connect` at once, and the workers
  // need `hasStarted`, which is defined below.
  const listening = Promise.resolve()
    .then(() =>
      supervise("The channel's listen", DEADLINES.maintenance, () =>
        channel.listen(connect, report),
      ),
    )
    // A channel may swallow or reword the error that `connect` throws, so it is thrown again here.
    .finally(() => {
      if (attachedTwice) throw attachedTwice;
    });
  const ready = Promise.all([runnerReady, listening]).then(() => {});
  const hasStarted = unlessAborted(
    ready.then(
      () => true,
      () => false,
    ),
    stop.signal,
  );

  return {
    ready,
    scope: () => scope,
    health: () => ({ platform, deaf }),
    async released(conversation: string): Promise<void> {
      const lostWorkers = [...workers].filter(
        ([hold]) => hold.conversation === conversation && hold.lost.aborted,
      );
      await Promise.all(lostWorkers.map(([, serving]) => serving));
    },
    reconfigure: restartUpkeep,
    async close(): Promise<void> {
      stop.abort();
      upkeep.stop.abort();
      try {
        await supervise("The channel's stop", DEADLINES.close, () => channel.stop());
      } finally {
        await Promise.all([working, upkeep.done]);
        if (ownId) bots.delete(ownId);
      }
    },
  };
}
