import type { Reporter } from "@turnkeeper/core";
import { describeError } from "@turnkeeper/core/internal";
import { type DestinationStream, pino, stdTimeFunctions } from "pino";
import { secretsOf } from "./config/load.js";
import type { Config } from "./config/schema.js";

/** Writes each report as one line of JSON, with the config's secrets hidden. */
export function createLog(config: Config, output: DestinationStream): Reporter {
  const secrets = secretsOf(config);
  const logger = pino(
    {
      level: config.log.level,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level: string) => ({ level }) },
    },
    output,
  );
  return ({ level, event, message, conversation, detail }) =>
    logger[level]({ event, conversation, ...detail }, describeError(message, secrets));
}
