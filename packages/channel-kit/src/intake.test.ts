import { createRecordingInbox } from "@turnkeeper/testkit/contracts";
import { expect, it, vi } from "vitest";
import { createQueues, passPress, retryStore, storeMessage } from "./index.js";

const place = { chat: "a" };
const listening = ({ report }, signal) => ({ name: "Board", report, describe: String, signal });

it("stores a listed chat's message, and only offers any other", async () => {
  const seen = createRecordingInbox();
  seen.takesOffer = ({ text }) => text === "/allow";
  const store = (text, isListed) =>
    storeMessage(seen.inbox, { place, message: { id: text, text }, isListed });
  const results = [await store("hi", true), await store("/allow", false), await store("no", false)];
  expect([results, seen.texts(), seen.unlisted]).toEqual([[true, true, false], ["hi"], [place]]);
});

it("asks for another press when one was not recorded", async () => {
  const seen = createRecordingInbox();
  const inbox = { press: () => Promise.reject(new Error("Full.")) };
  expect(await passPress(listening(seen), inbox, { place })).toMatchObject({ accepted: false });
  expect(seen.reports).toMatchObject([{ event: "board-press-failed" }]);
});

it("repeats work while the store fails, until the channel stops", async () => {
  const seen = createRecordingInbox();
  const stop = new AbortController();
  const work = vi.fn().mockRejectedValueOnce("Full.").mockResolvedValueOnce("done");
  expect(await retryStore(listening(seen, stop.signal), work)).toBe("done");
  expect(seen.reports).toMatchObject([{ event: "board-notes-failed" }]);
  const failing = retryStore(listening(seen, stop.signal), work.mockRejectedValue("Full."));
  stop.abort();
  expect(await failing).toBeUndefined();
});

it("runs one key's jobs in order, past a failure, and other keys meanwhile", async () => {
  const enqueue = createQueues();
  const order = [];
  await Promise.allSettled([
    enqueue("a", () => new Promise(setImmediate).then(() => Promise.reject(order.push("a1")))),
    enqueue("a", async () => order.push("a2")),
    enqueue("b", async () => order.push("b1")),
  ]);
  expect(order).toEqual(["b1", "a1", "a2"]);
});
