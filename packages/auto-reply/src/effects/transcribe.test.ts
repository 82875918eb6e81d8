import { expect, test, vi } from "vitest";
import { BOB, never, pass, startScene } from "../../test/scene.js";

const channel = { admins: ["ada"] };
const voice = { files: [{ name: "voice", mimeType: "audio/ogg", data: Buffer.from("Green tea") }] };
const hearing = () => vi.fn(async ({ data }) => String(Buffer.from(data)));
const choosing = async (run) =>
  run.sessionId && run.history.some(({ text }) => text.startsWith("Got"))
    ? "Fine."
    : `Got ${await run.question("Which?", ["Tea", "Coffee"])}`;

test("a voice note answers an open question, and starts no turn of its own", async () => {
  const transcribe = hearing();
  const bot = await startScene(choosing, { channel, transcribe });
  await bot.say("Go");
  await bot.say("", voice);
  expect(bot.texts().slice(1)).toEqual(["Got Green tea"]);
  expect(await bot.recap()).toContain("Green tea");
  expect(transcribe).toHaveBeenCalledTimes(1);
});

test("a stranger's voice note is no answer", async () => {
  const transcribe = hearing();
  const bot = await startScene(choosing, { channel, transcribe });
  await bot.say("Go", { chat: "team" });
  await bot.say("", { ...voice, chat: "team", sender: BOB });
  expect(bot.texts().slice(1)).toEqual([expect.stringContaining("waiting for an answer")]);
  expect(transcribe).not.toHaveBeenCalled();
});

test("a crash while transcribing loses no answer", async () => {
  const bot = await startScene(choosing, { channel, transcribe: never });
  await bot.say("Go");
  await bot.say("", voice);
  await bot.crash();
  await bot.restart({ transcribe: hearing() });
  expect(bot.texts().slice(1)).toEqual(["Got Green tea"]);
});

test.each([
  ["fails", () => Promise.reject(new Error("down"))],
  ["is not set up", undefined],
])("if transcribing %s, the chat is told and the question stays open", async (_, transcribe) => {
  const bot = await startScene(choosing, { channel, transcribe });
  await bot.say("Go");
  await bot.say("", voice);
  expect(bot.texts().slice(1)).toEqual([expect.stringContaining("Please type your answer")]);
  await bot.chat.press(bot.chat.posts()[0], "Tea");
  await pass();
  expect(bot.texts()[2]).toBe("Got Tea");
});
