import type { Button, Delivery, Place, SendOutcome } from "@turnkeeper/core/adapter";
import type { Post } from "../chat.js";
import { isSamePlace } from "../place.js";

/** The bot's messages in a `memoryChannel`. */
export interface Posts {
  add(delivery: Delivery): SendOutcome;
  remove(id: string): void;
  list(place?: Place): Post[];
  buttonValue(post: Post, label: string): string;
}

export function createPosts(idempotent: boolean, maxFileBytes: number): Posts {
  const kept = new Map<string, Post>();
  const idsByKey = new Map<string, string>();
  // Each version of a post keeps its buttons, since a person may press on an outdated screen.
  const buttonsOf = new WeakMap<Post, readonly Button[]>();
  let made = 0;

  function keep(fields: Omit<Post, "buttons">, buttons: readonly Button[]): SendOutcome {
    const post = { ...fields, buttons: buttons.map(({ label }) => label) };
    kept.set(post.id, post);
    buttonsOf.set(post, buttons);
    return { outcome: "sent", id: post.id };
  }

  function edit(id: string, text: string, buttons: readonly Button[]): SendOutcome {
    const before = kept.get(id);
    if (!before) return { outcome: "refused", reason: "the post is gone" };
    const earlier = before.text === text ? before.earlier : [...before.earlier, before.text];
    return keep({ ...before, text, earlier }, buttons);
  }

  return {
    add({ place: { chat, thread }, part: { text }, key, replyTo, replace, ...delivery }) {
      const { buttons = [], file, silent } = delivery;
      if (buttons.length > 10) return { outcome: "refused", reason: "too many buttons" };
      if (file && file.data.length > maxFileBytes) {
        return { outcome: "refused", reason: "the file is too large" };
      }
      if (replace !== undefined) return edit(replace, text, buttons);
      const fullKey = JSON.stringify([chat, thread, key]);
      const known = idempotent ? idsByKey.get(fullKey) : undefined;
      if (known) return { outcome: "sent", id: known };
      const id = `post-${++made}`;
      const place = thread === undefined ? { chat } : { chat, thread };
      idsByKey.set(fullKey, id);
      const extras = { ...(file && { file }), ...(silent && { silent }) };
      return keep({ id, place, text, earlier: [], replyTo, ...extras }, buttons);
    },
    remove: (id) => void kept.delete(id),
    list: (place) => [...kept.values()].filter((post) => !place || isSamePlace(post.place, place)),
    buttonValue(post, label) {
      const button = [kept.get(post.id), post]
        .flatMap((version) => (version && buttonsOf.get(version)) ?? [])
        .find((candidate) => candidate.label === label);
      if (!button) throw new Error(`Post ${post.id} has no button "${label}".`);
      return button.value;
    },
  };
}
