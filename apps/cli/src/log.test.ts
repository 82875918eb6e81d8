import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { createLog } from "./log.js";

const token = "123456:made-up-token";
const config = { log: { level: "info" }, claude: { env: {} }, agents: {}, telegram: { token } };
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
