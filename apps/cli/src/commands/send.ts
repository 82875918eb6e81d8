import { randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { sendTo } from "@turnkeeper/auto-reply";
import { decodeText } from "@turnkeeper/decoding";
import { withStoreOrNew } from "../store.js";
import { configForTarget, requireListed } from "../target.js";
import { readText } from "../text-file.js";

async function readStdin(): Promise<string> {
  const text = decodeText(await buffer(process.stdin));
  if (text === undefined) throw new Error("The input is not text, so nothing was sent.");
  return text;
}

export async function send(
  conversation: string,
  given: string,
  options: { config: string; prompt?: boolean; key?: string; data?: string },
): Promise<void> {
  const config = configForTarget(conversation, options.config);
  const { prompt = false, key = randomUUID() } = options;
  if (given === "-" && options.data === "-")
    throw new Error("The text and the data cannot both come from stdin. Put one in a file.");
  const text = given === "-" ? await readStdin() : given;
  const data = options.data === "-" ? await readStdin() : options.data && readText(options.data);
  if (text.trim() === "") throw new Error("The text is blank, so nothing was sent.");
  const isNew = await withStoreOrNew(config, async (store) => {
    await requireListed(config, store, conversation);
    return sendTo(store, conversation, { text, key, prompt, data });
  });
  console.log(
    isNew
      ? `Stored for ${conversation}. The bot takes it up now, or when it next starts.`
      : `That key was used before in ${conversation}, so nothing was added.`,
  );
}
