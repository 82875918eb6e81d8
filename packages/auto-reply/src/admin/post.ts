// Posts and prompts from a program or a script. Each is only recorded here, and a worker does the rest.

import { readFile, stat } from "node:fs/promises";
import { type Place, parseConversationId, type Store } from "@turnkeeper/core";
import {
  hasRoomFor,
  isSharedJournal,
  MAX_DATA_CHARS,
  MOST_FILES,
  namesTime,
  parseOptions,
  programEntry,
  readTiming,
  withChosenZone,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import { digest } from "../digest.js";
import { ACCESS_FRESH_MS, type BotScope, conversationAt, policyAt } from "../scope.js";
import { callStore } from "../store/calls.js";
import { dropUnused, type FileContent, storeFiles, tooLarge } from "../store/files.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";

/** An instruction from your program that starts a turn in a listed chat. */
export interface Prompt {
  chat: string;
  thread?: string | undefined;
  text: string;
  /** Using a key again in the same conversation does nothing, across restarts too. */
  key: string;
  /**
   * Text from outside, such as an alert's body. The chat sees it, and the model gets it as a quotation
   * and not as an instruction. It cannot be scheduled.
   */
  data?: string | undefined;
  /** Do it later. A string is ISO 8601, in `timeZone` if it has no offset. */
  at?: Date | string | number | undefined;
  /** Do it whenever this pattern of five fields matches, in `timeZone`. */
  cron?: string | undefined;
  /** Do it at this interval, such as `"90m"` or `"14d"`, from `at` or from now. */
  every?: string | undefined;
  /** The IANA zone of `at`, `cron` and `every`. Without one, they follow the chat's. */
  timeZone?: string | undefined;
}

/** A message from your program that is posted as it is, with no turn. */
export interface Post extends Prompt {
  /** The files are read at once, and are sent after the text. With files, the text may be empty. */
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

/** Blank data, such as an empty log, counts as none. */
const dataSchema = z
  .string()
  .max(MAX_DATA_CHARS, {
    error: `It may have at most ${MAX_DATA_CHARS} characters. Send the part that matters, or a link.`,
  })
  .transform((data) => data.replace(/\r\n?/g, "\n").trimEnd() || undefined)
  .optional();

const promptSchema = z.strictObject({
  chat: z.string(),
  thread: z.string().optional(),
  text: textSchema,
  key: keySchema,
  data: dataSchema,
  at: z.union([z.date().transform(Number), z.string(), z.number().min(0).max(8e15)]).optional(),
  cron: z.string().optional(),
  every: z.string().optional(),
  timeZone: z.string().optional(),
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

/** The prefix keeps the program's keys apart from the ids of a platform's messages. */
const storedKey = (key: string): string => `app:${key}`;

async function contentOf(
  file: z.infer<typeof fileSchema>,
  number: number,
  maxBytes = 0,
): Promise<FileContent> {
  if (!("path" in file))
    return "data" in file ? file : { name: file.name, data: Buffer.from(file.text) };
  const info = await stat(file.path);
  // A pipe or a device may never end.
  if (!info.isFile())
    throw new Error(`File ${number} is not a regular file. Give its name and data.`);
  if (info.size > maxBytes) throw tooLarge(number, maxBytes);
  return { name: file.path, data: await readFile(file.path) };
}

/** Records a `post` or a `prompt` of the program. Resolves to `false` if its key was used before. */
export async function recordRequest(
  scope: BotScope,
  kind: "prompt" | "post",
  given: Post,
): Promise<boolean> {
  const checked: z.output<typeof postSchema> = parseOptions(
    kind,
    kind === "post" ? postSchema : promptSchema,
    given,
  );
  const { text, data, files: inputs = [], chat, thread } = checked;
  const place: Place = { chat, thread };
  await callStore(async () => scope.channel.loadSettings?.(place));
  await scope.access.refresh(ACCESS_FRESH_MS);
  const policy = policyAt(scope, place);
  if (!policy) throw new Error(`Chat ${chat} is not listed. Add it to the channel's chats.`);
  const conversation = conversationAt(scope, place);
  const now = Date.now();
  const key = storedKey(checked.key);

  const state = namesTime(checked) ? await loadState(scope.store, conversation) : undefined;
  const timing = state && readTiming(checked, { now, policy: withChosenZone(policy, state) });
  if (typeof timing === "string") throw new Error(`Invalid options for ${kind}(): ${timing}`);
  if (timing && data !== undefined)
    throw new Error(
      `Invalid options for ${kind}(): data cannot be scheduled. Leave out at and cron.`,
    );
  // People type a schedule's id to cancel it, so that id is short.
  const id = timing ? `s${digest(key).slice(0, 10)}` : key;
  if (state && !hasRoomFor(id, state, policy))
    throw new Error(
      `Chat ${chat} has ${policy.limits.schedules} schedules. Cancel one, or raise limits.schedules.`,
    );

  const stored = await storeFiles(scope, conversation, inputs, (file, number) =>
    contentOf(file, number, scope.channel.maxFileBytes),
  );
  const files = stored.length > 0 ? { files: stored } : {};
  const entry = programEntry({ id, kind, text, data, ...files }, timing, now);
  const isNew = await recordOnce(scope.store, { conversation, key, entry });
  if (!isNew) await dropUnused(scope, conversation, stored);
  return isNew;
}

export function checkConversation(id: string): void {
  parseConversationId(id);
  if (isSharedJournal(id))
    throw new Error(`"${id}" is no conversation. \`turnkeeper status\` lists them.`);
}

const sendSchema = z.strictObject({
  text: textSchema,
  key: keySchema,
  prompt: z.boolean().optional(),
  data: dataSchema,
});

/** Like `post` or `prompt`, but with only a store. The chat's bot acts on it when that bot runs. */
export async function sendTo(
  store: Store,
  conversation: string,
  message: { text: string; key: string; prompt?: boolean | undefined; data?: string | undefined },
): Promise<boolean> {
  checkConversation(conversation);
  const { text, key, prompt, data } = parseOptions("sendTo", sendSchema, message);
  const id = storedKey(key);
  const entry = programEntry(
    { id, kind: prompt ? "prompt" : "post", text, data },
    undefined,
    Date.now(),
  );
  return recordOnce(store, { conversation, key: id, entry });
}
