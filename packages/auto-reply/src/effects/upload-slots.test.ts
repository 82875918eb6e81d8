import { expect, test } from "vitest";
import { pass, SECOND, startScene } from "../../test/scene.js";

test("two large files are uploaded at a time, and a small file waits for neither", async () => {
  const bot = await startScene(undefined, { channel: { maxFileBytes: 10_000_000 } });
  const uploads = new Map();
  bot.chat.onSend(({ file }) => file && new Promise((resolve) => uploads.set(file.name, resolve)));
  async function post(name, bytes) {
    const files = [{ name, data: new Uint8Array(bytes) }];
    await bot.replies.post(bot.channel, { chat: name, key: name, text: "", files });
    await pass(SECOND);
  }
  for (const name of ["a", "b", "c"]) await post(name, 5_000_001);
  await post("small", 10);
  expect([...uploads.keys()]).toEqual(["a", "b", "small"]);

  uploads.get("a")({ outcome: "refused", reason: "no" });
  await pass(SECOND);
  expect([...uploads.keys()]).toContain("c");
  bot.chat.onSend(undefined);
  for (const finish of uploads.values()) finish(undefined);
});
