import { exportConversation } from "@turnkeeper/auto-reply";
import { asJson, asMarkdown } from "@turnkeeper/core/internal";
import { loadConfig } from "../config/load.js";
import { print } from "../output.js";
import { configOf, requireConversation, withStore } from "../store.js";
import { timeZoneOf } from "../wiring.js";

export async function exportRecord(
  conversation: string,
  options: { config: string; json?: boolean },
): Promise<void> {
  const config = configOf(conversation, loadConfig(options.config, { channels: false }));
  const format = options.json ? asJson : asMarkdown;
  const head = { conversation, timeZone: timeZoneOf(config) };
  await withStore(config, async (store) => {
    await requireConversation(config, store, conversation);
    await print(format(head, exportConversation(store, conversation)));
  });
}
