import { setTimeout } from "node:timers/promises";
import { listConversations } from "@turnkeeper/auto-reply";
import type { Store } from "@turnkeeper/core";
import { terminal } from "../channels/terminal.js";
import { loadConfig } from "../config/load.js";
import { prepareDataDir } from "../data-dir.js";
import { agentsOf, DEFAULT_RUNNER } from "../runners/table.js";
import { forTerminal, openStore } from "../store.js";
import { createReplies } from "../wiring.js";

async function isBusy(store: Store): Promise<boolean> {
  const { conversations } = await listConversations(store);
  return conversations.some(
    ({ inTurn, waitingRequests, unsentReplies }) => inTurn || waitingRequests + unsentReplies > 0,
  );
}

export async function chat(options: { config: string }): Promise<void> {
  const bot = loadConfig(options.config, { channels: false });
  prepareDataDir(bot.dataDir);
  const config = forTerminal(bot);
  const store = await openStore(config);
  const interactive = process.stdin.isTTY;
  let failure: unknown;
  const replies = await createReplies(config, store, ({ level, event, message, detail }) => {
    if (level === "warn" || level === "error") console.error(`turnkeeper: ${message}`);
    if (event === "run-failed") failure = detail?.failure;
    if (event !== "turn-ended" || detail?.reason !== failure) return;
    if (failure === "auth")
      console.error(agentsOf(config).get(config.agent ?? DEFAULT_RUNNER)?.row.loginRemedy);
    if (!interactive) process.exitCode = 1;
  });
  const channel = terminal();
  let signalled = false;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => {
      signalled = true;
      void replies.close();
    });
  }
  try {
    if (await isBusy(store)) console.error("First comes the answer that the last chat left open.");
    await replies.attach(channel);
    if (interactive)
      console.log("Type a message, /stop to end a turn, /help for more, or Ctrl-D to leave.");
    // Piped lines would all arrive at once and become one turn, so each waits for its answer.
    await channel.readLines(async (awaitsButton) => {
      while (!interactive && !signalled && !awaitsButton() && (await isBusy(store)))
        await setTimeout(20);
    });
    if (!signalled && (await isBusy(store))) {
      console.error("\nWaiting for the answer. Ctrl-C leaves it for the next chat.");
    }
  } finally {
    await replies.close();
  }
}
