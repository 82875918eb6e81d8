import type { Channel, Part, Place } from "@turnkeeper/core/adapter";

/** A platform's rate limit for one chat. */
export interface Pace {
  /** How many posts and edits the platform takes in `perMs`. */
  posts: number;
  perMs: number;
  /** How many of `posts` are kept for answers. */
  reserved: number;
  /** Names what the limit applies to. The default is the chat, with all of its threads. */
  key?: string | undefined;
}

interface Usage {
  /** For each recent post or edit, oldest first, the time at which it stops counting. */
  countedUntil: number[];
  /** The end of the wait that the platform last asked for. */
  pausedUntil: number;
}

/**
 * Wraps a channel's `send`, so that status posts and previews cannot use up a chat's rate limit.
 *
 * A temporary post is `later` while only the reserved share is left, or while the platform has
 * asked the chat to wait. An answer is never held back: published limits are approximate, and the
 * platform names the exact wait when it has had enough.
 */
export function paced<P extends Part>(
  send: Channel<P>["send"],
  paceOf: (place: Place) => Pace,
): Channel<P>["send"] {
  /** In the order of last use, so that idle chats are at the front. */
  const chats = new Map<string, Usage>();

  function usageOf(key: string, now: number): Usage {
    const usage = chats.get(key) ?? { countedUntil: [], pausedUntil: 0 };
    chats.delete(key);
    for (const [idleKey, { countedUntil, pausedUntil }] of chats) {
      if (Math.max(countedUntil.at(-1) ?? 0, pausedUntil) > now) break;
      chats.delete(idleKey);
    }
    chats.set(key, usage);
    return usage;
  }

  return async (delivery) => {
    const { posts, perMs, reserved, key = delivery.place.chat } = paceOf(delivery.place);
    const share = Math.max(1, posts - reserved);
    // A monotonic clock, so that setting the system's clock back does not silence a chat.
    const now = performance.now();
    const usage = usageOf(key, now);
    const freeAt = Math.max(usage.countedUntil.at(-share) ?? 0, usage.pausedUntil);
    if (delivery.temporary && freeAt > now) {
      const reason = "The chat is busy, and what is left of its rate limit is kept for answers.";
      return { outcome: "later", reason, waitMs: Math.ceil(freeAt - now) };
    }
    usage.countedUntil = [...usage.countedUntil, now + perMs].slice(-share);
    const sent = await send(delivery);
    if (sent.outcome === "later" && sent.waitMs !== undefined) {
      usage.pausedUntil = Math.max(usage.pausedUntil, performance.now() + sent.waitMs);
    }
    return sent;
  };
}
