import { loadConfig } from "../config/load.js";
import type { Config } from "../config/schema.js";
import { plural } from "../output.js";
import { configOf, createReplies, requireConversation, storePlace, withStore } from "../wiring.js";

async function forgetConversation(config: Config, conversation: string): Promise<void> {
  await withStore(config, async (store) => {
    await requireConversation(config, store, conversation);
    const replies = createReplies(config, store);
    await replies.forget(conversation).finally(() => replies.close());
  });
  console.log(`Erased ${conversation} from the journal, memory and the CLI's files.`);
}

async function forgetPerson(config: Config, person: string): Promise<void> {
  // A name or a mistyped platform would match nobody, and look as if all were erased.
  if (!/^((telegram|discord):-?\d+|terminal:you)$/.test(person))
    throw new Error("Write the person as telegram:ID or discord:ID, with the id in digits.");
  const { conversations } = await withStore(config, (store) => {
    const replies = createReplies(config, store);
    return replies.forgetPerson(person).finally(() => replies.close());
  });
  console.log(
    conversations === 0
      ? `Nothing that ${person} said is in ${storePlace(config)}.`
      : `Erased what ${person} said in ${plural(conversations, "conversation")}. The bot's own replies stay.`,
  );
}

export async function forget(
  conversation: string | undefined,
  { config: file, person }: { config: string; person?: string },
): Promise<void> {
  const target = conversation ?? person;
  if (target === undefined || (conversation !== undefined && person !== undefined))
    throw new Error("Give either a conversation, or --person PLATFORM:ID.");
  const config = configOf(target, loadConfig(file, { channels: false }));
  await (person === undefined ? forgetConversation : forgetPerson)(config, target);
}
