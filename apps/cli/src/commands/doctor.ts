import { readdirSync, statfsSync } from "node:fs";
import { dirname } from "node:path";
import { checkKnowledge } from "@turnkeeper/auto-reply";
import { type Check, runCheck } from "@turnkeeper/channel-kit";
import type { Store } from "@turnkeeper/core";
import { Fault } from "@turnkeeper/core/adapter";
import { conversationIds, describeError, pages } from "@turnkeeper/core/internal";
import { sqlite } from "@turnkeeper/sqlite";
import { CHANNELS, channelsOf } from "../channels/table.js";
import { agentsInUse, capFault, defaultsAndChats } from "../config/chats.js";
import { loadConfig, secretsOf } from "../config/load.js";
import type { Config } from "../config/schema.js";
import { prepareDataDir } from "../data-dir.js";
import { agentsOf, DEFAULT_RUNNER } from "../runners/table.js";
import { catchDamage, lacksSqliteStore, openStore } from "../store.js";
import { table } from "../table.js";
import { findProgram } from "../transcribe/program.js";
import { runnerFiles } from "../wiring.js";

const MIN_FREE_MB = 100;
const MAX_NAMED = 10;

async function checkDataDir({ dataDir }: Config): Promise<string> {
  prepareDataDir(dataDir);
  const { bavail, bsize } = statfsSync(dataDir);
  const freeMb = Math.floor((bavail * bsize) / 1e6);
  if (freeMb < MIN_FREE_MB)
    throw new Error(`${dataDir} has only ${freeMb} MB free. Make room, or move dataDir.`);
  return `${dataDir} is writable and private, with ${freeMb} MB free`;
}

/** An empty folder is no fault, since the bot starts with one and finds the files that come later. */
async function checkKnowledgeFolder(folder: string, { dataDir }: Config): Promise<string> {
  checkKnowledge(folder, [dataDir]);
  return `${folder} ${readdirSync(folder).length > 0 ? "can be read" : "is empty so far"}`;
}

async function readJournal(store: Store, conversation: string): Promise<void> {
  for await (const _page of pages((range) => store.read(conversation, range), {}));
}

/** Reads every entry, and gives the number of conversations, or throws with the unreadable ones. */
async function readJournals(store: Store): Promise<number> {
  const unreadable = new Map<string, Fault>();
  let count = 0;
  for await (const id of conversationIds(store)) {
    count += 1;
    const result = await catchDamage(readJournal(store, id));
    if (result instanceof Fault) unreadable.set(id, result);
  }
  const [fault] = unreadable.values();
  if (!fault) return count;
  const named = [...unreadable.keys()].slice(0, MAX_NAMED).join(", ");
  throw new Error(
    `${unreadable.size} of ${count} conversations cannot be read (${named}): ${fault.message}`,
  );
}

async function checkStore(config: Config): Promise<string> {
  const isSqlite = config.database === undefined;
  if (isSqlite && lacksSqliteStore(config))
    return "there is none yet. If this bot has run before, correct dataDir";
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
    `The old file is ${original}. The next erasure of any kind deletes it, so move it elsewhere if you want to keep it.\n`,
  );
}

async function checkChannels(config: Config): Promise<Check[]> {
  const checks: Check[] = [];
  for (const { platform, section } of channelsOf(config)) {
    const { title, loadClient } = CHANNELS[platform];
    // A platform's package refuses some values that the config lets through, such as a swapped token.
    const found = await loadClient(section)
      .then((client) => client.check())
      .catch((error: unknown): Check[] => {
        const detail = describeError(error).replace(/\s*\n\s*/g, " ");
        return [{ ok: false, check: `${title} settings`, detail }];
      });
    for (const { check, ...result } of found) {
      const namesPlatform = check.toLowerCase().startsWith(platform);
      checks.push({ ...result, check: namesPlatform ? check : `${platform} ${check}` });
    }
  }
  return checks;
}

/** A fault in a channel's section, such as a missing token, must not stop the other checks. */
function loadWhatIsValid(file: string): { config: Config; fault?: string } {
  try {
    return { config: loadConfig(file, { channels: true, allowUnfitKnowledge: true }) };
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
    await runCheck("data folder", checkDataDir(config), describeError),
    await runCheck("store", checkStore(config), describeError),
  ];
  for (const folder of new Set(defaultsAndChats(config).map(({ keys }) => keys.knowledge)))
    if (folder)
      checks.push(await runCheck("knowledge", checkKnowledgeFolder(folder, config), describeError));
  for (const [name, { row, section }] of agentsOf(config)) {
    // A bot whose chats all have other agents needs no claude.
    if (name === DEFAULT_RUNNER && !agentsInUse(config).has(name)) continue;
    checks.push(...(await row.check(section, runnerFiles(config), name)));
  }
  const unkeptCap = capFault(config);
  if (unkeptCap) checks.push({ ok: false, check: "budget", detail: unkeptCap });
  const { transcribe } = config;
  if (transcribe && "command" in transcribe) {
    const found = findProgram(transcribe.command, dirname(config.file));
    const finding = found.then((program) => `${program} can be run`);
    checks.push(await runCheck("transcribe", finding, describeError));
  }
  checks.push(...(await checkChannels(config)));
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
