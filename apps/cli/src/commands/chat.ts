import { setTimeout } from "node:timers/promises";
import { listConversations } from "@turnkeeper/auto-reply";
import type { Store } from "@turnkeeper/core";
import { terminal } from "../channels/terminal.js";
import { loadConfig } from "../config/load.js";
import { createReplies, openStore, terminalConfig } from "../wiring.js";

async function isBusy(store: Store): Promise<boolean> {
  const { conversations } = await listConversations(store);
  return conversations.some(
    ({ inTurn, waitingRequests, unsentReplies }) => inTurn || waitingRequests + unsentReplies > 0,
  );
}

export async function chat(options: { config: string }): Promise<void> {
  const config = terminalConfig(loadConfig(options.config, { channels: false }));
  const store = await openStore(config);
  const replies = createReplies(config, store);
  const channel = terminal();
  const interactive = process.stdin.isTTY;
  let signalled = false;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => {
      signalled = true;
      void replies.close();
    });
  }
  try {
    await replies.attach(channel);
    if (interactive) console.log("Type a message, /help for the commands, or Ctrl-D to leave.");
    // Piped lines would all arrive at once and become one turn, so each waits for its answer.
    await channel.converse(async (awaitsButton) => {
      while (!interactive && !signalled && !awaitsButton() && (await isBusy(store)))
        await setTimeout(20);
    });
  } finally {
    await replies.close();
  }
}
