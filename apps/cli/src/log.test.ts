import { PassThrough, Writable } from "node:stream";
import { expect, test, vi } from "vitest";
import { createLog } from "./log.js";

const token = "123456:made-up-token";
const config = { log: { level: "info" }, claude: { env: {} }, telegram: { token } };
const report = { level: "info", event: "started", message: "running" };

test("a report at the level or above is one JSON line, without tokens", () => {
  const stream = new PassThrough({ encoding: "utf8" });
  const log = createLog(config, stream);
  log({ ...report, level: "debug" });
  log({ ...report, message: `no\n${token}`, conversation: "a", detail: { turn: 2 } });
  const text = stream.read();
  expect(text).toMatch(/^.+\n$/);
  expect(text).not.toContain(token);
  expect(JSON.parse(text)).toEqual({
    level: "info",
    time: expect.stringMatching(/^\d{4}-.+Z$/),
    event: "started",
    conversation: "a",
    turn: 2,
    msg: expect.stringMatching(/^no/),
  });
});

test("a reader that has fallen behind costs lines, not memory", () => {
  const stalled = new Writable({ write() {} });
  const log = createLog(config, stalled);
  for (let line = 0; line < 30_000; line++) log(report);
  expect(stalled.writableLength / 2 ** 20).toBeCloseTo(1);
});

test("a failed write is ignored, by one listener however often the config is reloaded", () => {
  const stream = new PassThrough();
  createLog(config, stream);
  createLog(config, stream);
  expect(() => stream.emit("error", new Error("EPIPE"))).not.toThrow();
  expect(stream.listenerCount("error")).toBe(1);
});

test("a line after a failed write starts on a line of its own", async () => {
  const stream = new PassThrough({ encoding: "utf8" });
  const log = createLog(config, stream);
  vi.spyOn(stream, "write").mockImplementationOnce((_, done) => {
    stream.push('{"level":"in');
    process.nextTick(done, new Error("ENOSPC"));
  });
  log(report);
  await new Promise(setImmediate);
  log(report);
  log(report);
  expect(stream.read()).toMatch(/^\{"level":"in\n\{.+\}\n\{.+\}\n$/);
});
