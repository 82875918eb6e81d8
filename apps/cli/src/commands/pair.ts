import { createPairingCode } from "@turnkeeper/auto-reply";
import { loadConfig } from "../config/load.js";
import { withStoreOrNew } from "../store.js";

export async function pair(options: { config: string; json?: boolean }): Promise<void> {
  const config = loadConfig(options.config, { channels: false });
  const { code, expiresAt } = await withStoreOrNew(config, (store) => createPairingCode(store));
  if (options.json) return console.log(JSON.stringify({ code, expiresAt }, null, 2));
  const minutes = Math.round((expiresAt - Date.now()) / 60_000);
  // Only the code goes to stdout, so that a script can read it.
  console.log(code);
  console.error(
    `\nWhile \`turnkeeper run\` is running, send this code to the bot in a direct chat, within ${minutes} minutes.\nIt works once. Whoever sends it becomes an admin, and their chat is listed.`,
  );
}
