import type { Channel, SendOutcome } from "@turnkeeper/core";
import { expect, it } from "vitest";
import type { Fault, Post } from "../chat.js";
import type { Scene } from "./channel-scene.js";

const BUTTONS = [
  { label: "Allow", value: "tk:allow:1" },
  { label: "Deny", value: "tk:deny:1" },
];

const SERVER_ERROR = { outcome: "unknown", serverError: true } as const;

export const FAULTS: [Fault, Partial<SendOutcome>, posts: number][] = [
  [{ type: "server-error" }, SERVER_ERROR, 0],
  [{ type: "rate-limit", seconds: 600 }, { outcome: "later", waitMs: 600_000 }, 0],
  [{ type: "forbidden" }, { outcome: "refused" }, 0],
  [{ type: "lost-request" }, { outcome: "unknown" }, 0],
  [{ type: "lost-response" }, { outcome: "unknown" }, 1],
];

/** A 5xx may follow a post that was made. That matters only where a retry would post it again. */
export const expectedOf = (
  channel: Channel,
  outcome: Partial<SendOutcome>,
): Partial<SendOutcome> =>
  channel.idempotent && outcome === SERVER_ERROR ? { outcome: "later" } : outcome;

const texts = (posts: Post[]): string[] => posts.map(({ text }) => text);

export function idOf(outcome: SendOutcome): string {
  if (outcome.outcome !== "sent") throw new Error(`Not sent: ${outcome.reason}`);
  return outcome.id;
}

export function sendingContract(open: () => Promise<Scene>): void {
  it("posts and types in a group, a thread and a direct chat", async () => {
    const { chat, channel, hear, send, group, direct, hasQuotes } = await open();
    for (const place of [group, chat.thread(group), direct]) {
      const { message } = await hear(place, {});
      await channel.typing(place);
      const id = idOf(await send("an answer", { place, replyTo: message.id }));
      expect(chat.typings(place)).toBe(hasQuotes || place.thread ? 1 : 0);
      const replyTo = hasQuotes ? message.id : undefined;
      expect(chat.posts(place)).toMatchObject([{ id, text: "an answer", replyTo }]);
    }
  });

  it("posts a reply whose target is gone", async () => {
    const { chat, send } = await open();
    expect(await send("still here", { replyTo: "987654" })).toMatchObject({ outcome: "sent" });
    expect(texts(chat.posts())).toEqual(["still here"]);
  });

  it("says when a thread is gone, so that the post can go to its chat", async ({ skip }) => {
    const { chat, hear, send, group } = await open();
    skip(!chat.deleteThread);
    const { place } = await hear(chat.thread(group), {});
    chat.deleteThread?.(place);
    expect(await send("hi", { place })).toMatchObject({ outcome: "refused", threadGone: true });
    expect(chat.posts()).toEqual([]);
  });

  it("renders blank text as no part, and stray markup as typed", async () => {
    const { chat, channel, send } = await open();
    expect(channel.render(" \n\t\n")).toEqual([]);
    const text = "Array<string> & a_b and **unclosed";
    await send(text);
    expect(texts(chat.posts())).toEqual([text]);
  });

  it("splits a long answer into accepted parts that keep every word in order", async () => {
    const { chat, channel, group } = await open();
    const words = Array.from({ length: 3000 }, (_, n) => `w${n}`);
    const code = words.slice(1000, 2500).join("\n");
    const markdown = `${words.slice(0, 1000).join(" 😀 ")}\n\n\`\`\`js\n${code}\n\`\`\`\n\n${words.slice(2500).join(" ")}`;
    for (const [n, part] of channel.render(markdown).entries()) {
      idOf(await channel.send({ place: group, part, key: `long-${n}` }));
    }
    expect(chat.posts().length).toBeGreaterThan(3);
    expect(texts(chat.posts()).join(" ").match(/w\d+/g)).toEqual(words);
  });

  it.each(FAULTS)("makes one attempt on %o, with the outcome %o", async (fault, outcome, posts) => {
    const { chat, channel, seen, send } = await open();
    let attempts = 0;
    chat.sabotage(() => {
      attempts += 1;
      return fault;
    });
    const result = await send("hello");
    expect(result).toMatchObject(expectedOf(channel, outcome));
    expect(attempts).toBe(1);
    expect(chat.posts()).toHaveLength(posts);
    expect(JSON.stringify([result, seen.reports])).not.toContain(chat.token);
  });

  it("repeats a part after a lost response only if it is not idempotent", async () => {
    const { chat, channel, restart, send } = await open();
    const firstTriedAt = Date.now();
    chat.sabotage(() => ({ type: "lost-response" }));
    await send("hello", { key: "same" });
    chat.sabotage(undefined);
    await channel.stop();
    const id = idOf(await send("hello", { key: "same", firstTriedAt }, await restart()));
    expect(chat.posts()).toHaveLength(channel.idempotent ? 1 : 2);
    expect(chat.posts().at(-1)?.id).toBe(id);
  });

  it("posts the same words under another key, and the same key in another place", async () => {
    const { chat, hear, send, direct } = await open();
    await hear(direct, {});
    await send("yes", { key: "one" });
    await send("yes", { key: "two" });
    await send("yes", { key: "one", place: direct });
    expect(texts(chat.posts())).toEqual(["yes", "yes", "yes"]);
  });

  it("edits an earlier part, also when that changes nothing", async () => {
    const { chat, send } = await open();
    const id = idOf(await send("draft"));
    expect(await send("final", { replace: id })).toEqual({ outcome: "sent", id });
    expect(await send("final", { replace: id })).toEqual({ outcome: "sent", id });
    expect(chat.posts()).toMatchObject([{ text: "final", earlier: ["draft"] }]);
  });

  it("passes on presses, and clears the buttons once one is accepted", async () => {
    const { chat, seen, send, ada, group } = await open();
    const bob = chat.person("Bob");
    await send("Run it?", { buttons: BUTTONS });
    const post = await chat.until(() => chat.posts()[0]);
    seen.verdict = { accepted: false, text: "Only admins." };
    expect(await chat.press(post, "Deny", bob)).toBe("Only admins.");
    expect(chat.posts()[0]?.buttons).toEqual(["Allow", "Deny"]);
    seen.verdict = { accepted: true, text: "Allowed." };
    expect(await chat.press(post, "Allow", ada)).toBe("Allowed.");
    await chat.until(() => chat.posts()[0]?.buttons.length === 0);
    expect(texts(chat.posts())).toEqual(["Run it?"]);
    expect(seen.presses).toEqual([
      { place: group, by: bob, value: "tk:deny:1" },
      { place: group, by: ada, value: "tk:allow:1" },
    ]);
  });

  it("takes the buttons away in an edit that has none", async () => {
    const { chat, send } = await open();
    const replace = idOf(await send("Run it?", { buttons: BUTTONS }));
    await send("Timed out.", { replace });
    expect(chat.posts()).toMatchObject([{ text: "Timed out.", buttons: [] }]);
  });

  it("goes on sending after it has stopped receiving", async () => {
    const { chat, channel, send } = await open();
    await channel.stop();
    await chat.until(() => !chat.listening());
    idOf(await send("last words"));
    expect(texts(chat.posts())).toEqual(["last words"]);
  });
}
