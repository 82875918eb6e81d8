import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { sendTo } from "@turnkeeper/auto-reply";
import { decodeText } from "@turnkeeper/decoding";
import { configForTarget, requireListed } from "../target.js";
import { withStoreOrNew } from "../wiring.js";

export async function send(
  conversation: string,
  given: string,
  options: { config: string; prompt?: boolean; key?: string },
): Promise<void> {
  const config = configForTarget(conversation, options.config);
  const { prompt = false, key = randomUUID() } = options;
  const text = given === "-" ? decodeText(await buffer(process.stdin)) : given;
  if (text === undefined) throw new Error("The input is not text, so nothing was sent.");
  if (text.trim() === "") throw new Error("The text is blank, so nothing was sent.");
  const isNew = await withStoreOrNew(config, async (store) => {
    await requireListed(config, store, conversation);
    return sendTo(store, conversation, { text, key, prompt });
  });
  console.log(
    isNew
      ? `Stored for ${conversation}. The bot takes it up now, or when it next starts.`
      : `That key was used before in ${conversation}, so nothing was added.`,
  );
}
