import type { Button, Delivery, Place, SendOutcome } from "@turnkeeper/core/adapter";
import type { Post } from "../chat.js";

/** The bot's messages in a `memoryChannel`. */
export interface Posts {
  add(delivery: Delivery): SendOutcome;
  list(place?: Place): Post[];
  buttonValue(post: Post, label: string): string;
}

const isSamePlace = (a: Place, b: Place): boolean => a.chat === b.chat && a.thread === b.thread;

export function createPosts(idempotent: boolean): Posts {
  const kept = new Map<string, { post: Post; buttons: readonly Button[] }>();
  const idsByKey = new Map<string, string>();

  function edit(id: string, text: string, buttons: readonly Button[]): SendOutcome {
    const before = kept.get(id)?.post;
    if (!before) return { outcome: "refused", reason: "the post is gone" };
    const earlier = before.text === text ? before.earlier : [...before.earlier, before.text];
    const labels = buttons.map(({ label }) => label);
    kept.set(id, { post: { ...before, text, earlier, buttons: labels }, buttons });
    return { outcome: "sent", id };
  }

  return {
    add({ place: { chat, thread }, part: { text }, key, replyTo, replace, buttons = [] }) {
      if (replace !== undefined) return edit(replace, text, buttons);
      const fullKey = JSON.stringify([chat, thread, key]);
      const known = idempotent ? idsByKey.get(fullKey) : undefined;
      if (known) return { outcome: "sent", id: known };
      const id = `post-${kept.size + 1}`;
      const place = thread === undefined ? { chat } : { chat, thread };
      const labels = buttons.map(({ label }) => label);
      kept.set(id, { post: { id, place, text, earlier: [], replyTo, buttons: labels }, buttons });
      idsByKey.set(fullKey, id);
      return { outcome: "sent", id };
    },
    list: (place) =>
      [...kept.values()]
        .map(({ post }) => post)
        .filter((post) => !place || isSamePlace(post.place, place)),
    buttonValue({ id }, label) {
      const button = kept.get(id)?.buttons.find((candidate) => candidate.label === label);
      if (!button) throw new Error(`Post ${id} has no button "${label}".`);
      return button.value;
    },
  };
}
