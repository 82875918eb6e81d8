import { loadConfig } from "../config/load.js";
import { configOf, createReplies, requireConversation, withStore } from "../wiring.js";

export async function forget(conversation: string, options: { config: string }): Promise<void> {
  const config = configOf(conversation, loadConfig(options.config, { channels: false }));
  await withStore(config, async (store) => {
    await requireConversation(config, store, conversation);
    const replies = createReplies(config, store);
    await replies.forget(conversation).finally(() => replies.close());
  });
  console.log(`Erased ${conversation} from the journal, memory and the CLI's files.`);
}
