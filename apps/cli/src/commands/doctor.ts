import { statfsSync } from "node:fs";
import { describeError } from "@turnkeeper/core/internal";
import { type Check, configuredChannels } from "../channels/configured.js";
import { loadConfig, secretsOf } from "../config/load.js";
import type { Config } from "../config/schema.js";
import { prepareDataDir } from "../data-dir.js";
import { table } from "../table.js";
import { createRunner, openStore } from "../wiring.js";

const LEAST_FREE_MB = 100;

async function attempt(check: string, probe: () => Promise<string>): Promise<Check> {
  try {
    return { ok: true, check, detail: await probe() };
  } catch (error) {
    return { ok: false, check, detail: describeError(error) };
  }
}

async function checkDataDir({ dataDir }: Config): Promise<string> {
  prepareDataDir(dataDir);
  const { bavail, bsize } = statfsSync(dataDir);
  const freeMb = Math.floor((bavail * bsize) / 1e6);
  if (freeMb < LEAST_FREE_MB)
    throw new Error(`${dataDir} has only ${freeMb} MB free. Make room, or move dataDir.`);
  return `${dataDir} is writable and private, with ${freeMb} MB free`;
}

async function checkStore(config: Config): Promise<string> {
  const store = await openStore(config);
  await store.list({ limit: 1 }).finally(() => store.close());
  return `${config.database === undefined ? "SQLite" : "PostgreSQL"} opens`;
}

async function checkClaude(config: Config): Promise<string> {
  const runner = createRunner({ ...config, claude: { ...config.claude, spare: false } });
  try {
    await runner.start();
  } finally {
    await runner.close();
  }
  return "recent enough, and has a login or key (`turnkeeper chat` tries it on the model)";
}

/** A fault in a channel's section, such as a missing token, need not hide the other checks. */
function loadWhatIsValid(file: string): { config: Config; fault?: string } {
  try {
    return { config: loadConfig(file, { channels: true }) };
  } catch (error) {
    try {
      return { config: loadConfig(file, { channels: false }), fault: describeError(error) };
    } catch {
      throw error;
    }
  }
}

export async function doctor(options: { config: string }): Promise<void> {
  const { config, fault } = loadWhatIsValid(options.config);
  if (fault) console.error(`turnkeeper: ${fault}`);
  const checks = [
    {
      ok: !fault,
      check: "config",
      detail: fault ? "see above; the channels are not checked" : `${options.config} is valid`,
    },
    await attempt("data folder", () => checkDataDir(config)),
    await attempt("store", () => checkStore(config)),
    await attempt("claude CLI", () => checkClaude(config)),
  ];
  for (const channel of await Promise.all(configuredChannels(config))) {
    const { platform } = channel;
    for (const { check, ...rest } of await channel.check()) {
      checks.push({
        ...rest,
        check: check.toLowerCase().startsWith(platform) ? check : `${platform} ${check}`,
      });
    }
  }
  const secrets = secretsOf(config);
  console.log(
    table(
      checks.map(({ ok, check, detail }) => [
        ok ? "ok" : "FAIL",
        check,
        describeError(detail, secrets),
      ]),
    ),
  );
  if (checks.some(({ ok }) => !ok)) process.exitCode = 1;
}
