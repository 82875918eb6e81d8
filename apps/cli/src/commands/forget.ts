import type { AutoReply, ForgottenPerson, NameMatch } from "@turnkeeper/auto-reply";
import { clip, formatTime } from "@turnkeeper/core/internal";
import { loadConfig } from "../config/load.js";
import type { Config } from "../config/schema.js";
import { plural, showControls } from "../output.js";
import { configOf, requireConversation, storePlace, withStore } from "../store.js";
import { checkPerson } from "../target.js";
import { createReplies, timeZoneOf } from "../wiring.js";

const EXCERPT_CHARS = 80;
const NOTES_ERASED =
  "If those have notes, they are erased too: all of them in the person's direct chat, and in a group every note that changed since their first message, whoever asked for it.";

async function forgetConversation(config: Config, conversation: string): Promise<void> {
  await withStore(config, async (store) => {
    await requireConversation(config, store, conversation);
    const replies = await createReplies(config, store);
    await replies.forget(conversation).finally(() => replies.close());
  });
  console.log(`Erased ${conversation} from the journal, memory and the CLI's files.`);
}

async function erasePerson(
  replies: AutoReply,
  person: string,
  also: readonly string[],
): Promise<ForgottenPerson> {
  if (!also.includes("all")) return replies.forgetPerson(person, { also });
  const first = await replies.forgetPerson(person);
  if (first.matches.length === 0) return first;
  const second = await replies.forgetPerson(person, { also: first.matches.map(({ id }) => id) });
  return { ...second, conversations: Math.max(first.conversations, second.conversations) };
}

function describeMatch({ id, kind, name, text, at }: NameMatch, timeZone: string): string {
  const words = `${name}: ${clip(text, EXCERPT_CHARS)}`.replace(/\s+/g, " ");
  return showControls(`  ${id}  ${kind}, ${formatTime(at, timeZone)}  ${words}`);
}

async function forgetPerson(config: Config, person: string, also: string[]): Promise<void> {
  // A name or a mistyped platform would match nobody, and look as if all were erased.
  checkPerson(person);
  const { conversations, matches } = await withStore(config, async (store) => {
    const replies = await createReplies(config, store);
    return erasePerson(replies, person, also).finally(() => replies.close());
  });
  console.log(
    conversations === 0
      ? `Nothing under the id ${person} is in ${storePlace(config)}.`
      : `Erased what ${person} said in ${plural(conversations, "conversation")}. The bot's own replies stay.\n${NOTES_ERASED}`,
  );
  if (matches.length === 0) return;
  console.log("\nThese have that person's name but no id. They may be a namesake's, and are kept:");
  for (const match of matches) console.log(describeMatch(match, timeZoneOf(config)));
  console.log(
    `To erase some, run this again with --also ${matches[0]?.id} and so on, or with --also all.`,
  );
}

export async function forget(
  conversation: string | undefined,
  { config: file, person, also = [] }: { config: string; person?: string; also?: string[] },
): Promise<void> {
  const target = conversation ?? person;
  if (target === undefined || (conversation !== undefined && person !== undefined))
    throw new Error("Give either a conversation, or --person PLATFORM:ID.");
  if (person === undefined && also.length > 0) throw new Error("--also needs --person.");
  const config = configOf(target, loadConfig(file, { channels: false }));
  if (person === undefined) await forgetConversation(config, target);
  else await forgetPerson(config, person, also);
}
