import type { Access } from "@turnkeeper/channel-kit";
import { expect, it } from "vitest";
import type { Capability, Scene } from "./channel-scene.js";
import { expectedOf, FAULTS, idOf } from "./channel-sending.js";

const BYTES = Uint8Array.from({ length: 3000 }, (_, n) => n % 256);
const FILE = { part: { text: "" }, file: { name: "Übersicht 1; neu.csv", data: BYTES } };
const PIXEL = Uint8Array.from(
  Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  ),
);

/**
 * Tests the optional parts of the port. Each test is skipped for a channel that lacks that part.
 */
export function capabilitiesContract(
  open: () => Promise<Scene>,
  supports: readonly Capability[],
): void {
  const lacks = (capability: Capability): boolean => !supports.includes(capability);

  it("sends a file as it is, as a reply in a thread and with buttons", async ({ skip }) => {
    const { chat, channel, hear, group, hasQuotes } = await open();
    skip(channel.maxFileBytes === undefined);
    const place = chat.thread(group);
    const replyTo = (await hear(place, {})).message.id;
    const buttons = [{ label: "Allow", value: "tk:allow:1" }];
    const id = idOf(await channel.send({ ...FILE, place, key: "file", replyTo, buttons }));
    const [post] = chat.posts(place);
    expect(post).toMatchObject({ id, text: "", buttons: ["Allow"] });
    expect(post?.replyTo).toBe(hasQuotes ? replyTo : undefined);
    expect(Uint8Array.from(post?.file?.data ?? [])).toEqual(BYTES);
    // A platform may tidy the name.
    expect(post?.file?.name).toMatch(/bersicht.+neu\.csv$/);
  });

  it.for([
    ["a picture", PIXEL],
    ["a broken picture", PIXEL.subarray(0, 12)],
  ] as const)("sends %s once", async ([, data], { skip }) => {
    const { chat, channel, group } = await open();
    skip(channel.maxFileBytes === undefined);
    idOf(await channel.send({ ...FILE, place: group, key: "a", file: { name: "a.png", data } }));
    expect(chat.posts().map(({ file }) => Uint8Array.from(file?.data ?? []))).toEqual([data]);
  });

  it.for(FAULTS)("makes one attempt at a file on %o", async ([fault, outcome, posts], { skip }) => {
    const { chat, channel, group } = await open();
    skip(channel.maxFileBytes === undefined);
    let attempts = 0;
    chat.sabotage(() => {
      attempts += 1;
      return fault;
    });
    const file = { name: "a.png", data: PIXEL };
    expect(await channel.send({ ...FILE, place: group, key: "a", file })).toMatchObject(
      expectedOf(channel, outcome),
    );
    expect([attempts, chat.posts().length]).toEqual([1, posts]);
  });

  it("removes a part, also one that is gone already", async ({ skip }) => {
    const { chat, channel, send, group } = await open();
    skip(!channel.remove);
    const place = chat.thread(group);
    const id = idOf(await send("Working…", { place }));
    await send("Done.", { place });
    expect(await channel.remove?.(place, id)).toEqual({ outcome: "sent", id });
    expect(await channel.remove?.(place, id)).toEqual({ outcome: "sent", id });
    expect(chat.posts()).toMatchObject([{ text: "Done." }]);
  });

  it("takes new access lists while it listens", async ({ skip }) => {
    const { chat, seen, channel, hear, ada, group } = await open();
    const { setAccess } = channel as Partial<Access>;
    skip(!setAccess);
    const other = chat.group();
    const [admin, blocked] = [chat.person("Bob").id, chat.person("Eve").id];
    setAccess?.({ chats: [other.chat], admins: [admin], blocked: [blocked] });
    expect([channel.chats, channel.admins, channel.blocked]).toEqual([
      [{ id: other.chat }],
      [admin],
      [blocked],
    ]);
    chat.say(group, { from: ada, text: "no longer", mention: true });
    await seen.until(() => seen.unlisted[0]);
    await hear(other, {});
    expect(seen.texts()).toEqual(["hello"]);
  });

  it.skipIf(lacks("silent"))("notifies nobody of a silent part", async () => {
    const { chat, send } = await open();
    await send("Working…", { silent: true });
    await send("Done.");
    expect(chat.posts().map(({ silent }) => Boolean(silent))).toEqual([true, false]);
  });

  it.skipIf(lacks("ten-buttons"))("shows ten buttons in order", async () => {
    const { chat, seen, send, ada } = await open();
    const labels = Array.from({ length: 10 }, (_, n) => `Choice ${n}`);
    await send("Which?", { buttons: labels.map((label, n) => ({ label, value: `tk:${n}` })) });
    const post = await chat.until(() => chat.posts()[0]);
    expect(post.buttons).toEqual(labels);
    await chat.press(post, "Choice 9", ada);
    expect(seen.presses).toMatchObject([{ value: "tk:9" }]);
  });

  it.skipIf(lacks("quote-ids"))("names the quoted message and its author", async () => {
    const { chat, hear, send, group } = await open();
    const bob = chat.person("Bob");
    const claim = (await hear(group, { from: bob })).message.id;
    const answer = idOf(await send("an answer"));
    const quote = async (replyTo: string): Promise<unknown> =>
      (await hear(group, { replyTo })).message.quote;
    expect(await quote(claim)).toMatchObject({ id: claim, sender: bob.id });
    expect(await quote(answer)).toMatchObject({ id: answer, sender: chat.bot.id });
  });

  it.skipIf(lacks("offers"))("offers what an unlisted chat says, until it is allowed", async () => {
    const { chat, seen, channel, hear, placeOfQuestion, ada } = await open();
    const other = chat.group();
    seen.takesOffer = ({ text }) =>
      text.endsWith("/allow") && Boolean(seen.allowed.add(other.chat));
    const id = chat.say(other, { from: ada, text: "chatter", mention: true });
    const first = placeOfQuestion(other, id);
    await seen.until(() => seen.unlisted[0]);
    chat.say(other, { from: ada, text: "/allow", mention: true });
    await hear(other, {});
    expect(seen.offers).toMatchObject(
      [first, other].map((place) => ({ place, message: { sender: ada } })),
    );
    expect([seen.unlisted, seen.texts()]).toEqual([[first], ["hello"]]);
    expect(channel.settings(chat.thread(other))).toEqual({ id: other.chat });
    seen.allowed.clear();
    expect(channel.settings(other)).toBeUndefined();
  });
}
