// What a program or a script starts. Each is one recorded entry, so it needs no running bot.

import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Place, parseConversationId, type Store } from "@turnkeeper/core";
import {
  isBook,
  MOST_FILES,
  type NewEntry,
  parseOptions,
  readTiming,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import { digest } from "../digest.js";
import { ACCESS_FRESH_MS, type BotScope, conversationAt, policyAt } from "../scope.js";
import { callStore } from "../store/calls.js";
import { dropUnused, storeFiles } from "../store/files.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";

/** Something that library code has to say, or to ask the model, in a listed chat. */
export interface Initiative {
  chat: string;
  thread?: string | undefined;
  text: string;
  /** Using a key again in the same conversation does nothing, across restarts too. */
  key: string;
  /** Do it later. A string is ISO 8601, in `timeZone` if it has no offset. */
  at?: Date | string | number | undefined;
  /** Do it whenever this pattern of five fields matches, in `timeZone`. */
  cron?: string | undefined;
}

export interface Post extends Initiative {
  /** They are read now, and follow the text, which may then be empty. */
  files?:
    | readonly (
        | { path: string }
        | { name: string; text: string }
        | { name: string; data: Uint8Array }
      )[]
    | undefined;
}

const BLANK = "The text cannot be blank.";
const keySchema = z.string().min(1).max(200);
const textSchema = z.string().refine((text) => text.trim() !== "", { error: BLANK });

const promptSchema = z.strictObject({
  chat: z.string(),
  thread: z.string().optional(),
  text: textSchema,
  key: keySchema,
  at: z.union([z.date().transform(Number), z.string(), z.number().min(0).max(8e15)]).optional(),
  cron: z.string().optional(),
});

const fileSchema = z.union([
  z.strictObject({ path: z.string() }),
  z.strictObject({ name: z.string(), text: z.string() }),
  z.strictObject({ name: z.string(), data: z.instanceof(Uint8Array) }),
]);

const postSchema = promptSchema
  .extend({ text: z.string(), files: z.array(fileSchema).max(MOST_FILES).optional() })
  .refine(({ text, files }) => text.trim() !== "" || files?.length, {
    error: BLANK,
    path: ["text"],
  });

async function contentOf(
  file: z.infer<typeof fileSchema>,
  maxBytes = 0,
): Promise<{ name: string; data: Uint8Array }> {
  if (!("path" in file))
    return "data" in file ? file : { name: file.name, data: Buffer.from(file.text) };
  // One byte more than fits is enough to know that it does not.
  return { name: file.path, data: await buffer(createReadStream(file.path, { end: maxBytes })) };
}

export async function initiate(
  scope: BotScope,
  kind: "prompt" | "post",
  given: Post,
): Promise<boolean> {
  const checked: z.output<typeof postSchema> = parseOptions(
    kind,
    kind === "post" ? postSchema : promptSchema,
    given,
  );
  const { text, key, at: when, cron, files: inputs = [], chat, thread } = checked;
  const place: Place = { chat, thread };
  await callStore(async () => scope.channel.loadSettings?.(place));
  await scope.access.refresh(ACCESS_FRESH_MS);
  const policy = policyAt(scope, place);
  if (!policy) throw new Error(`Chat ${chat} is not listed. Add it to the channel's chats.`);
  const conversation = conversationAt(scope, place);
  const at = Date.now();
  const id = `app:${key}`;
  const scheduleId = `s${digest(id).slice(0, 10)}`;

  const timing =
    when === undefined && cron === undefined
      ? undefined
      : readTiming({ at: when, cron }, { now: at, policy });
  if (typeof timing === "string") throw new Error(`Invalid options for ${kind}(): ${timing}`);
  if (timing) {
    const { schedules } = await loadState(scope.store, conversation);
    if (schedules.some((it) => it.id === scheduleId)) return false;
    if (schedules.length >= policy.limits.schedules)
      throw new Error(
        `Chat ${chat} has ${schedules.length} schedules. Cancel one, or raise limits.schedules.`,
      );
  }

  const contents = await Promise.all(
    inputs.map((file) => contentOf(file, scope.channel.maxFileBytes)),
  );
  const stored = await storeFiles(scope, conversation, contents);
  const files = stored.length > 0 ? { files: stored } : {};
  const entry: NewEntry = timing
    ? { type: "scheduled", at, id: scheduleId, kind, text, ...files, ...timing, by: [] }
    : { type: kind, at, id, text, ...files };
  const isNew = await recordOnce(scope.store, { conversation, key: id, entry });
  if (!isNew) await dropUnused(scope, conversation, stored);
  return isNew;
}

export function checkConversation(id: string): void {
  parseConversationId(id);
  if (isBook(id)) throw new Error(`"${id}" is no conversation. \`turnkeeper status\` lists them.`);
}

const sendSchema = z.strictObject({
  text: textSchema,
  key: keySchema,
  prompt: z.boolean().optional(),
});

/** `post` or `prompt`, with no bot at hand. The one that has this chat listed takes it up when it runs. */
export async function sendTo(
  store: Store,
  conversation: string,
  message: { text: string; key: string; prompt?: boolean | undefined },
): Promise<boolean> {
  checkConversation(conversation);
  const { text, key, prompt } = parseOptions("sendTo", sendSchema, message);
  const id = `app:${key}`;
  return recordOnce(store, {
    conversation,
    key: id,
    entry: { type: prompt ? "prompt" : "post", at: Date.now(), id, text },
  });
}
