import type { Bot, Channel, Hold, Inbox, Release } from "@turnkeeper/core";
import { channelId } from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import { createFloodGauge } from "./flood.js";
import { holdConversation } from "./holder.js";
import { createInbox } from "./inbox.js";
import type { BotScope, Services } from "./scope.js";
import { insist } from "./waiting.js";

export interface ChannelHealth {
  platform: string;
  /** Why no message can arrive at present. */
  deaf?: string | undefined;
}

/** One attached channel: its intake, and the workers for its conversations. */
export interface Attachment {
  /** Resolves once the channel listens and the runner is known to work. */
  ready: Promise<void>;
  /** Absent until the bot has logged in. */
  scope(): BotScope | undefined;
  health(): ChannelHealth;
  /** Resolves when no holder that has lost this conversation is still at work on it. */
  letGo(conversation: string): Promise<void>;
  /** Stops receiving, and waits for the holders. */
  close(): Promise<void>;
}

export function attachChannel(
  channel: Channel,
  services: Services,
  runnerReady: Promise<void>,
): Attachment {
  const { store, report, policy } = services;
  const { platform } = channel;
  const stop = new AbortController();
  const flood = createFloodGauge(policy.limits.turnsPerMinute);
  const holders = new Map<Hold, Promise<unknown>>();
  let scope: BotScope | undefined;
  let working: Promise<void> | undefined;
  let deaf: string | undefined = "it has not connected yet";

  function setDeaf(reason: string | undefined): void {
    if (reason === deaf) return;
    deaf = reason;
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

  async function holder(hold: Hold, bot: BotScope): Promise<Release> {
    // A failed start is the caller's to hear of. The work waits for the next one.
    if (!(await hasStarted)) return { wakeAt: Date.now() + 1000 };
    const holding = holdConversation(hold, bot, flood);
    holders.set(
      hold,
      holding.catch(() => {}),
    );
    try {
      return await holding;
    } finally {
      holders.delete(hold);
    }
  }

  async function connect(bot: Bot): Promise<Inbox> {
    const connected: BotScope = { ...services, channel, bot };
    scope = connected;
    setDeaf(undefined);
    const work = (): Promise<void> =>
      store.work(
        channelId({ platform, bot: bot.id }),
        (hold) => holder(hold, connected),
        stop.signal,
      );
    working = insist(work, { giveUp: () => stop.signal.aborted, report }).catch(() => {});
    return createInbox(connected, setDeaf);
  }

  // A tick later, because a channel may connect at once, and its holders wait for `ready`.
  const listening = Promise.resolve().then(() => channel.listen(connect, report));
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
    async letGo(conversation: string): Promise<void> {
      const losers = [...holders].filter(
        ([hold]) => hold.conversation === conversation && hold.lost.aborted,
      );
      await Promise.all(losers.map(([, holding]) => holding));
    },
    async close(): Promise<void> {
      stop.abort();
      await channel.stop();
      await working;
    },
  };
}
