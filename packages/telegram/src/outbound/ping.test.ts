import { expect, it } from "vitest";
import { scene } from "../../test/scene.js";

/** Sends one part through the real client, and gives what Telegram was asked to post. */
async function sending(optionsFor = () => ({})) {
  const { newBot, create, send, ada, group } = await scene();
  const posted = [];
  const fetch = (url, init) => {
    if (String(url).endsWith("sendMessage")) posted.push(JSON.parse(init.body));
    return globalThis.fetch(url, init);
  };
  const channel = create(optionsFor({ ada, group }), newBot({ fetch }));
  async function post(markdown, delivery) {
    expect(await send(channel, markdown, delivery)).toMatchObject({ outcome: "sent" });
    return posted.at(-1);
  }
  return { post, ada, create };
}

it.each([false, true])(
  "pings the given people and nobody in the text (plain: %s)",
  async (plain) => {
    const { post, ada } = await sending();
    const markdown = "**Ask** @everyone or [Bob](tg://user?id=99)";
    const { text, entities } = await post(markdown, { ping: [ada.id, "77"], plain });
    expect(text).not.toContain("@");
    const shown = entities.map(({ offset, length, url }) => [text.substr(offset, length), url]);
    expect(shown).toEqual([
      [expect.any(String), `tg://user?id=${ada.id}`],
      ["77", "tg://user?id=77"],
      ...(plain ? [] : [["Ask", undefined]]),
    ]);
  },
);

it("lets no post mention anybody in a chat with `handover`, and leaves code and addresses alone", async () => {
  const kept = "a@example.com https://example.com/@ada";
  const { post } = await sending(({ ada, group }) => ({
    chats: [{ id: group.chat, handover: [ada.id] }],
  }));
  expect((await post(`(@bob) ${kept} \`@types/node\``)).text).toBe(`(＠bob) ${kept} @types/node`);
  expect((await (await sending()).post("@bob")).text).toBe("@bob");
});

it("refuses a username in `handover`, and tells a group from a direct chat", async () => {
  const { create } = await sending();
  expect(() => create({ chats: [{ id: "-1", handover: ["@ada"] }] })).toThrow(/username/);
  expect([await create().isDirect("-100"), await create().isDirect("7")]).toEqual([false, true]);
});
