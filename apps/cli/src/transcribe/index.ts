import { dirname } from "node:path";
import type { Transcribe } from "@turnkeeper/auto-reply";
import { secretsOf } from "../config/load.js";
import type { Config } from "../config/schema.js";

async function load(
  settings: NonNullable<Config["transcribe"]>,
  config: Config,
): Promise<Transcribe> {
  if ("url" in settings) return (await import("./endpoint.js")).endpointTranscriber(settings);
  const options = { cwd: dirname(config.file), secrets: secretsOf(config) };
  return (await import("./program.js")).programTranscriber(settings.command, options);
}

/** The config's transcriber. Its code is loaded at the first voice note. */
export function transcriberOf(config: Config): Transcribe | undefined {
  const settings = config.transcribe;
  if (!settings) return undefined;
  let loaded: Promise<Transcribe> | undefined;
  return async (audio) => {
    loaded ??= load(settings, config);
    return (await loaded)(audio);
  };
}
