import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { checkProfiles } from "@turnkeeper/claude-cli";
import type { Report, Store } from "@turnkeeper/core";
import { Fault } from "@turnkeeper/core/adapter";
import { describeError } from "@turnkeeper/core/internal";
import { sqlite } from "@turnkeeper/sqlite";
import { type Check, configuredChannels } from "../channels/configured.js";
import { loadConfig, secretsOf } from "../config/load.js";
import type { Config } from "../config/schema.js";
import { prepareDataDir } from "../data-dir.js";
import { table } from "../table.js";
import { findProgram } from "../transcribe/program.js";
import { createRunner, lacksSqliteStore, openStore, orDamage, runnerOptions } from "../wiring.js";

const LEAST_FREE_MB = 100;
const PAGE = 1000;
const MOST_NAMED = 10;
/** By the claude CLI's names for them. */
const CLOUDS: Readonly<Record<string, string>> = {
  bedrock: "Bedrock",
  vertex: "Vertex",
  foundry: "Foundry",
};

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

async function readJournal(store: Store, conversation: string): Promise<void> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    after = (await store.read(conversation, { after, limit: PAGE })).at(PAGE - 1)?.seq;
  }
}

/** Reads every entry, and gives the number of conversations, or throws with the unreadable ones. */
async function readJournals(store: Store): Promise<number> {
  const unreadable = new Map<string, Fault>();
  let count = 0;
  let ids = await store.list({ limit: PAGE });
  for (; ids.length > 0; ids = await store.list({ after: ids.at(-1), limit: PAGE })) {
    count += ids.length;
    for (const id of ids) {
      const result = await orDamage(readJournal(store, id));
      if (result instanceof Fault) unreadable.set(id, result);
    }
  }
  const [fault] = unreadable.values();
  if (!fault) return count;
  const named = [...unreadable.keys()].slice(0, MOST_NAMED).join(", ");
  throw new Error(
    `${unreadable.size} of ${count} conversations cannot be read (${named}): ${fault.message}`,
  );
}

async function checkStore(config: Config): Promise<string> {
  const isSqlite = config.database === undefined;
  const store = await openStore(config);
  const count = await readJournals(store).finally(() => store.close());
  if (isSqlite) await sqlite(config.dataDir).check();
  return `${isSqlite ? "SQLite" : "PostgreSQL"} opens, and its conversations can be read: ${count}`;
}

async function salvage(config: Config): Promise<void> {
  if (config.database !== undefined || lacksSqliteStore(config)) {
    throw new Error(
      `--salvage repairs a SQLite store, and this config has none in ${config.dataDir}.`,
    );
  }
  const { kept, emptied, original } = await sqlite(config.dataDir).salvage();
  console.log(
    `Conversations kept whole: ${kept}. Starting afresh: ${emptied.join(", ") || "none"}.`,
  );
  console.log(
    `The old file is ${original}. \`forget\` does not reach it, so delete it once all is well.\n`,
  );
}

async function checkClaude(config: Config): Promise<string> {
  // Each profile has a check of its own.
  const runner = createRunner({
    ...config,
    claude: { ...config.claude, spare: false, profiles: {} },
  });
  let ready: Report["detail"];
  try {
    await runner.start({
      report({ event, detail }: Report): void {
        if (event === "runner-ready") ready = detail;
      },
    });
  } finally {
    await runner.close();
  }
  const cloud = CLOUDS[String(ready?.provider)];
  // The CLI looks for a cloud's credentials only when it calls the model.
  const login = cloud ? `is set to use ${cloud}, with credentials unchecked` : "has a login or key";
  return `version ${ready?.version} ${login} (\`turnkeeper chat\` tries it on the model)`;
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

export async function doctor(options: { config: string; salvage?: boolean }): Promise<void> {
  const { config, fault } = loadWhatIsValid(options.config);
  if (fault) console.error(`turnkeeper: ${fault}`);
  if (options.salvage) await salvage(config);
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
  const program = config.transcribe?.command;
  if (program) {
    const find = async (): Promise<string> =>
      `${await findProgram(program, dirname(config.file))} can be run`;
    checks.push(await attempt("transcribe", find));
  }
  for (const { profile, ...rest } of await checkProfiles(runnerOptions(config)))
    checks.push({ ...rest, check: `profile ${profile}` });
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
