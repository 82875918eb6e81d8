import { confirmRestore as confirm } from "@turnkeeper/auto-reply";
import { loadConfig } from "../config/load.js";
import { withStore } from "../store.js";

export async function confirmRestore(options: {
  config: string;
  except?: string[];
  json?: boolean;
}): Promise<void> {
  const config = loadConfig(options.config, { channels: false });
  const confirmed = await withStore(config, (store) => confirm(store, { except: options.except }));
  if (options.json) return console.log(JSON.stringify(confirmed, null, 2));
  if (confirmed.length === 0) return console.log("No restored backup waits to be confirmed.");
  const list = (ids: string[]): string => ids.join(", ") || "none";
  for (const { bot, admins, chats } of confirmed)
    console.log(`${bot}\n  Paired admins: ${list(admins)}\n  Allowed chats: ${list(chats)}`);
  console.log(
    "These rights hold again. So do the Always allow rules, unless an admin was left out.",
  );
}
