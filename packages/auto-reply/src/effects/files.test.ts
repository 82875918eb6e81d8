import { Fault } from "@turnkeeper/core/adapter";
import { expect, test } from "vitest";
import { DIRECT, never, pass, SECOND, startScene } from "../../test/scene.js";

const CSV = { name: "a.csv", text: "a,b\n" };
const shown = (bot) =>
  bot.chat
    .posts()
    .map(({ text, file }) => (file ? `${file.name}=${Buffer.from(file.data)}` : text));
const stored = (bot) => bot.store.files(DIRECT).list();
const sending =
  (...files) =>
  async ({ call }) =>
    (await call("message", { text: "Here.", final: true, files })).text;

test("a message hands over a path and a text, and their bytes are then dropped", async () => {
  const bot = await startScene(
    sending({ path: "out/fix.patch", text: "A caption", name: "x" }, CSV),
  );
  bot.runner.files.set("out/fix.patch", "+fixed");
  await bot.say("Send it");
  expect(shown(bot)).toEqual(["Here.", "fix.patch=+fixed", "a.csv=a,b\n"]);
  expect(await stored(bot)).toEqual([]);
  expect(await bot.recap()).toContain("[file: fix.patch]");
});

test("a file arrives as it was after a kill, though the original is gone", async () => {
  const bot = await startScene(sending({ path: "fix.patch" }));
  bot.runner.files.set("fix.patch", "+fixed");
  bot.chat.onSend(({ file }) => file && never());
  await bot.say("Send it");
  await bot.crash();
  bot.runner.files.clear();
  bot.chat.onSend(undefined);
  await bot.restart();
  await pass(5 * SECOND);
  expect(shown(bot)).toEqual(["Here.", "fix.patch=+fixed"]);
  expect(await stored(bot)).toEqual([]);
});

test("a rerun does not send a file again", async () => {
  const bot = await startScene(async ({ call, wait, input }) => {
    await call("message", { text: "", final: false, files: [CSV] });
    return input.includes("was interrupted") ? "Done." : wait();
  });
  await bot.say("Send it");
  await bot.crash();
  await bot.restart();
  expect(shown(bot)).toEqual(["a.csv=a,b\n", "Done."]);
  expect(await stored(bot)).toEqual([]);
});

test.each([
  ["too large", { name: "b", text: "x".repeat(11) }, 10, /over the limit of 10 bytes/],
  ["empty", { name: "b", text: "" }, 10, /File 2 is empty/],
  ["missing", { path: "gone" }, 10, /./],
  ["neither a path nor a text", { name: "b" }, 10, /takes up to 10 of/],
  ["for a channel that takes none", CSV, 0, /Send the content as text/],
])("a file that is %s is an error for the model", async (_, file, maxFileBytes, error) => {
  const bot = await startScene(sending(CSV, file), { channel: { maxFileBytes } });
  await bot.say("Send it");
  expect(shown(bot)).toEqual([expect.stringMatching(/^Nothing was posted/)]);
  expect(shown(bot)[0]).toMatch(error);
  expect(await stored(bot)).toEqual([]);
});

test("the chat is told of a file that the platform refuses", async () => {
  const bot = await startScene(sending(CSV));
  bot.chat.onSend(({ file }) => file && { outcome: "refused", reason: "no" });
  await bot.say("Send it");
  expect(shown(bot)).toEqual(["Here.", "I could not get the file `a.csv` into this chat."]);
});

test("post takes files, once for a key", async () => {
  const bot = await startScene();
  const post = { chat: "ada", key: "report", text: "", files: [CSV] };
  await bot.replies.post(bot.channel, post);
  await bot.replies.post(bot.channel, post);
  await pass();
  expect(shown(bot)).toEqual(["a.csv=a,b\n"]);
  expect(await stored(bot)).toEqual([]);
});

test("beforeSend sees a file's text, and no two replies get one key", async () => {
  const bot = await startScene(
    async ({ call }) => {
      await call("message", { text: "secret", final: false });
      await call("message", {
        text: "secret",
        final: false,
        files: [{ name: "a", text: "secret" }],
      });
      return "Done.";
    },
    { beforeSend: (text) => text.replace("secret", "***"), channel: { idempotent: true } },
  );
  await bot.say("Send it");
  expect(shown(bot)).toEqual(["***", "a=***", "Done."]);
});

const lines = Array.from({ length: 8 }, (_, at) => `Paragraph ${at}.`);
const LONG = lines.join("\n\n");

test.each([
  ["its first part and a file", () => false, [lines[0], `answer.md=${LONG}`]],
  ["parts, if the file is refused", ({ file }) => file, lines],
  ["a file, if the first part is refused", ({ file }) => !file, [`answer.md=${LONG}`]],
])("a long answer arrives as %s, and is remembered whole", async (_, refuses, posts) => {
  const bot = await startScene(() => LONG, { channel: { partChars: 20 } });
  bot.chat.onSend((it) => (refuses(it) ? { outcome: "refused", reason: "no" } : undefined));
  await bot.say("Tell all");
  expect(shown(bot)).toEqual(posts);
  expect(await bot.recap()).toContain(LONG);
});

test("a file that the store has no room for is an error for the model, and none of the call's files stays", async () => {
  const wrapStore = (store) => ({
    ...store,
    files: (id) => ({
      ...store.files(id),
      put: (name, data) =>
        data.length > 5
          ? Promise.reject(new Fault("permanent", "There is no room"))
          : store.files(id).put(name, data),
    }),
  });
  const files = [
    { name: "a.txt", text: "small" },
    { name: "b.txt", text: "very large" },
  ];
  const bot = await startScene(
    async ({ call }) => (await call("message", { text: "Here", final: true, files })).text,
    { wrapStore },
  );
  await bot.say("Send them");
  expect(bot.texts()).toEqual([expect.stringMatching(/^Nothing was posted. File 2 .* no room/)]);
  expect(await bot.store.files("memory:bot:ada").list()).toEqual([]);
  expect(bot.replies.health().ok).toBe(true);
});
