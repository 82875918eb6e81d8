import { loadConfig } from "../config/load.js";
import { configOf, createReplies, openStore, requireConversation } from "../wiring.js";

export async function forget(conversation: string, options: { config: string }): Promise<void> {
  const config = configOf(conversation, loadConfig(options.config, { channels: false }));
  const store = await openStore(config);
  const replies = createReplies(config, store);
  try {
    await requireConversation(store, conversation);
    await replies.forget(conversation);
  } finally {
    await replies.close();
  }
  console.log(`Erased ${conversation} from the journal, memory and the CLI's files.`);
}
