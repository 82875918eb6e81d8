import { expect, it } from "vitest";
import { trackHealth } from "./index.js";

it("tells the oldest reason that holds, and nothing after the stop", () => {
  const told = [];
  const stop = new AbortController();
  const health = trackHealth({ deaf: (reason) => told.push(reason) }, stop.signal);
  health("socket", "Closed.");
  health("store", "Full.");
  health("socket", undefined);
  stop.abort();
  health("socket", "Closed.");
  expect(told).toEqual(["Closed.", "Full.", undefined]);
});
