import type { Writable } from "node:stream";
import type { Reporter } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";
import { secretsOf } from "./config/load.js";
import type { Config } from "./config/schema.js";

const RANKS = { debug: 0, info: 1, warn: 2, error: 3 };
const MOST_UNREAD_BYTES = 1 << 20;

const ignore = (): void => {};

/**
 * One JSON line per report. A full disk, or a reader that has gone or fallen behind, costs log
 * lines, and must not cost the bot.
 */
export function createLog(config: Config, stream: Writable = process.stdout): Reporter {
  const secrets = secretsOf(config);
  // A reload makes a new log on the same stream.
  stream.off("error", ignore).on("error", ignore);
  // A full disk can cut a line short, and the next must not be joined to it.
  let isTorn = false;
  const noteFailure = (error: unknown): void => {
    isTorn = Boolean(error);
  };
  return ({ level, event, message, conversation, detail }) => {
    if (RANKS[level] < RANKS[config.log.level] || stream.writableLength > MOST_UNREAD_BYTES) return;
    const msg = describeError(message, secrets);
    const line = { level, time: new Date(), event, conversation, ...detail, msg };
    stream.write(`${isTorn ? "\n" : ""}${JSON.stringify(line)}\n`, noteFailure);
    isTorn = false;
  };
}
