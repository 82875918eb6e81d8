import type { Reporter } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";
import { destination, pino, stdTimeFunctions } from "pino";
import { secretsOf } from "./config/load.js";
import type { Config } from "./config/schema.js";

/** One JSON line per report, on stdout. */
export function createLog(config: Config): Reporter {
  const secrets = secretsOf(config);
  const stream = destination({ sync: true, maxLength: 1 << 20 });
  // A full disk or a closed pipe costs log lines, and must not cost the bot.
  stream.on("error", () => {});
  const logger = pino(
    {
      level: config.log.level,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level: string) => ({ level }) },
    },
    stream,
  );
  return ({ level, event, message, conversation, detail }) => {
    if (logger.isLevelEnabled(level))
      logger[level]({ event, conversation, ...detail }, describeError(message, secrets));
  };
}
