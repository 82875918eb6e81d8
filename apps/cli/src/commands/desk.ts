import { createInterface } from "node:readline/promises";
import { adoptSession, type DeskOptions, takeToDesk } from "@turnkeeper/auto-reply";
import { parseConversationId, type Store, type TerminalSession } from "@turnkeeper/core";
import { clip, formatTime, placeId } from "@turnkeeper/core/internal";
import { sessionMemory } from "@turnkeeper/session-memory";
import { isPlatform } from "../channels/table.js";
import type { Config } from "../config/schema.js";
import { machineId } from "../data-dir.js";
import { plural, showControls } from "../output.js";
import { DEFAULT_RUNNER, RUNNERS } from "../runners/table.js";
import { requireConversation, withStore, withStoreOrNew } from "../store.js";
import { configForTarget, readAccess, requireListed } from "../target.js";
import { runnerFiles, timeZoneOf } from "../wiring.js";

const FIRST_WORDS = 60;

async function deskOptions(
  config: Config,
  store: Store,
  conversation: string,
): Promise<DeskOptions> {
  const closed = new AbortController();
  // The process outlives its terminal, to record what was said there, and can then print nothing.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => closed.abort());
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  return {
    store,
    conversation,
    runner: await RUNNERS[DEFAULT_RUNNER].create(
      config[DEFAULT_RUNNER],
      runnerFiles(config),
      DEFAULT_RUNNER,
    ),
    machine: config.database === undefined ? "local" : machineId(config.dataDir),
    signal: closed.signal,
    onWait: () =>
      console.error(
        "Waiting for the chat's turn to end, which needs the bot to run. /stop there ends the turn, and Ctrl-C gives up.",
      ),
  };
}

export async function desk(conversation: string, options: { config: string }): Promise<void> {
  // Loading the config adds the bot's tokens to the environment, and the terminal must not get them.
  const env = { ...process.env };
  const config = configForTarget(conversation, options.config);
  await withStore(config, async (store) => {
    await requireConversation(config, store, conversation);
    const { exitCode, added } = await takeToDesk({
      ...(await deskOptions(config, store, conversation)),
      env,
    });
    console.log(`The chat has its session back, with ${plural(added, "new message")}.`);
    process.exitCode = exitCode;
  });
}

/** What the config says of the chat itself. Only a running bot knows a chat's server. */
function chatOf(config: Config, conversation: string): { profile?: string; agent?: string } {
  const { platform, chat, thread } = parseConversationId(conversation);
  const chats = (isPlatform(platform) && config[platform]?.chats) || [];
  const own = chats.find(({ id }) => id === thread) ?? chats.find(({ id }) => id === chat);
  const { profile = config.profile, agent = config.agent } = own ?? {};
  return { ...(profile && { profile }), ...(agent && { agent }) };
}

/** Lists the sessions and, on a terminal, asks for one. */
async function choose(sessions: TerminalSession[], config: Config): Promise<string | undefined> {
  if (sessions.length === 0)
    throw new Error("You have no claude session in this chat's project. Name a session's file.");
  for (const [index, { file, at, firstWords }] of sessions.entries()) {
    const words = clip(firstWords.replace(/\s+/g, " "), FIRST_WORDS);
    const time = formatTime(at, timeZoneOf(config));
    console.log(showControls(`${index + 1}. ${time}  ${words}\n   ${file}`));
  }
  if (!process.stdin.isTTY) {
    console.log("Run the command again with one of these files.");
    return undefined;
  }
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    for (;;) {
      const typed = await terminal.question(`Type a number from 1 to ${sessions.length} [1]: `);
      const chosen = sessions[Number(typed.trim() || "1") - 1];
      if (chosen) return chosen.file;
    }
  } finally {
    terminal.close();
  }
}

export async function adopt(
  conversation: string,
  given: string | undefined,
  options: { config: string },
): Promise<void> {
  const config = configForTarget(conversation, options.config);
  const chat = chatOf(config, conversation);
  if ((chat.agent ?? DEFAULT_RUNNER) !== DEFAULT_RUNNER)
    throw new Error(
      `This chat has the agent "${chat.agent}", which cannot read claude's sessions.`,
    );
  await withStoreOrNew(config, async (store) => {
    await requireListed(config, store, conversation);
    const address = parseConversationId(conversation);
    const { projects } = await readAccess(store, address);
    const profile = projects.get(placeId(address)) ?? chat.profile;
    const visit = await deskOptions(config, store, conversation);
    const file = given ?? (await choose((await visit.runner.desk?.recent(profile)) ?? [], config));
    if (file === undefined) return;
    const hooks = [sessionMemory(config.memory).name];
    const { added } = await adoptSession({ ...visit, file, profile, hooks });
    console.log(
      `${conversation} goes on with a copy of that session, and has ${plural(added, "new message")}. /resume there goes back to the session that it had.`,
    );
  });
}
