import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { paced } from "./index.js";

beforeEach(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => vi.useRealTimers());

function chat(pace = {}) {
  const platform = vi.fn(async () => ({ outcome: "sent", id: "1" }));
  const send = paced(platform, () => ({ posts: 5, perMs: 1000, reserved: 2, ...pace }));
  const answer = (place = { chat: "a" }) => send({ place });
  const status = (place = { chat: "a" }) => send({ place, temporary: true });
  return { platform, answer, status };
}

it("puts a status post off until the oldest post stops counting", async () => {
  const { platform, answer, status } = chat();
  await status({ chat: "a", thread: "1" });
  vi.advanceTimersByTime(300);
  await status({ chat: "a", thread: "2" });
  await answer();
  expect(await status()).toMatchObject({ outcome: "later", waitMs: 700 });
  expect(platform).toHaveBeenCalledTimes(3);
  vi.advanceTimersByTime(700);
  expect([await status(), await status()]).toMatchObject([{ outcome: "sent" }, { waitMs: 300 }]);
});

it("never holds an answer back, and does not let other chats reset the count", async () => {
  const { platform, answer, status } = chat();
  for (let post = 0; post < 9; post += 1) await answer();
  expect(platform).toHaveBeenCalledTimes(9);
  expect(await status({ chat: "b" })).toMatchObject({ outcome: "sent" });
  expect(await status()).toMatchObject({ outcome: "later" });
});

it("counts posts that are still on their way", async () => {
  const { platform, status } = chat();
  await Promise.all(Array.from({ length: 9 }, () => status()));
  expect(platform).toHaveBeenCalledTimes(3);
});

it("makes status posts sit out a wait that the platform asked for", async () => {
  const { platform, answer, status } = chat();
  platform.mockResolvedValueOnce({ outcome: "later", reason: "429", waitMs: 5000 });
  await answer();
  vi.advanceTimersByTime(2000);
  await status({ chat: "b" });
  expect(await status()).toMatchObject({ outcome: "later", waitMs: 3000 });
  expect(await answer()).toMatchObject({ outcome: "sent" });
});

it("counts by the pace's key", async () => {
  const { status } = chat({ key: "shared", posts: 3 });
  await status({ chat: "a" });
  expect(await status({ chat: "b" })).toMatchObject({ outcome: "later" });
});
