import { dirname } from "node:path";
import type { Transcribe } from "@turnkeeper/auto-reply";
import { secretsOf } from "../config/load.js";
import type { Config, TranscribeConfig } from "../config/schema.js";

async function load(how: TranscribeConfig, config: Config): Promise<Transcribe> {
  if (how.url !== undefined) return (await import("./endpoint.js")).byEndpoint(how.url, how);
  const where = { cwd: dirname(config.file), secrets: secretsOf(config) };
  return (await import("./program.js")).byProgram(how.command ?? [], where);
}

/** The config's way to transcribe, which is loaded at the first voice note. */
export function transcriberOf(config: Config): Transcribe | undefined {
  const how = config.transcribe;
  if (!how) return undefined;
  let loaded: Promise<Transcribe> | undefined;
  return async (audio) => {
    loaded ??= load(how, config);
    return (await loaded)(audio);
  };
}
