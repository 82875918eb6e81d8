import { expect, it } from "vitest";

it("does not make undici 7 the global dispatcher by being imported", async () => {
  const dispatcher = () => globalThis[Symbol.for("undici.globalDispatcher.2")];
  const before = dispatcher();
  await import("./index.js");
  expect(dispatcher() === before).toBe(true);
});
