import { createHash, randomUUID } from "node:crypto";
import type { Files } from "@turnkeeper/core";
import { describeError, isPermanent } from "@turnkeeper/core/adapter";
import { type FileInput, type OutFile, type StoredFile, safeName } from "@turnkeeper/core/internal";
import type { BotScope, Conversation } from "../scope.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import { screen } from "../worker/screen.js";
import { callStore } from "./calls.js";

/** A file that cannot be sent. Its message says what to do instead. */
export class Unsendable extends Error {}

function storageOf(
  { store, channel }: BotScope,
  conversation: string,
): { storage: Files; maxBytes: number } {
  const storage = store.files?.(conversation);
  if (!storage || !channel.maxFileBytes)
    throw new Unsendable("Files cannot be sent here. Send the content as text.");
  return { storage, maxBytes: channel.maxFileBytes };
}

/** Checks all of the files, and then stores them. If one cannot be stored, none of them stays. */
export async function storeFiles(
  scope: BotScope,
  conversation: string,
  files: readonly { name: string; data: Uint8Array }[],
): Promise<StoredFile[]> {
  if (files.length === 0) return [];
  const { storage, maxBytes } = storageOf(scope, conversation);
  for (const [at, { data }] of files.entries()) {
    if (data.length === 0)
      throw new Unsendable(`File ${at + 1} is empty, and the platform takes no empty file.`);
    if (data.length > maxBytes)
      throw new Unsendable(
        `File ${at + 1} is over the limit of ${maxBytes} bytes. Compress or split it.`,
      );
  }
  const stored: StoredFile[] = [];
  for (const { name, data } of files) {
    const digest = createHash("sha256").update(name).update(data).digest("hex").slice(0, 32);
    const file = { name: safeName(name), id: randomUUID(), digest };
    stored.push(file);
    try {
      await callStore((signal) => storage.put(file.id, data, signal));
    } catch (error) {
      await dropUnused(scope, conversation, stored);
      if (!isPermanent(error)) throw error;
      const message = `a file to send could not be stored: ${describeError(error)}`;
      scope.report({ level: "error", event: "file-not-stored", message, conversation });
      throw new Unsendable(
        `File ${stored.length} could not be stored, as there is no room for it. Send a smaller file, or text.`,
      );
    }
  }
  return stored;
}

async function contentOf(
  conversation: Conversation,
  file: FileInput,
  stop: AbortSignal,
): Promise<{ name: string; data: Uint8Array }> {
  const { scope, id } = conversation;
  const { maxBytes } = storageOf(scope, id);
  if ("data" in file) return file;
  if ("text" in file) {
    const text = scope.beforeSend && file.text ? await screen(conversation, file.text) : file.text;
    if (text === undefined) throw new Unsendable("The operator's application withheld a file.");
    return { name: file.name, data: Buffer.from(text) };
  }
  const { profile, notes } = conversation.situation().policy;
  const where = { conversation: id, profile, notes };
  const read = (): Promise<Uint8Array> | undefined =>
    conversation.runner.readFile?.(where, file.path, maxBytes);
  const data = await supervise("Reading the file", DEADLINES.download, read, stop).catch(
    (error: unknown) => {
      throw new Unsendable(describeError(error));
    },
  );
  if (!(data instanceof Uint8Array))
    throw new Unsendable("Paths cannot be read here. Give the file's name and text.");
  return { name: file.path, data };
}

/** Stores the files, calls `use`, and drops those that `use` has not journalled. */
export async function withFiles<T>(
  conversation: Conversation,
  inputs: readonly FileInput[],
  use: (stored: StoredFile[]) => Promise<T>,
  stop: AbortSignal,
): Promise<T> {
  const { scope, id, journal } = conversation;
  const contents = await Promise.all(inputs.map((file) => contentOf(conversation, file, stop)));
  const stored = await storeFiles(scope, id, contents);
  if (stored.length > 0 && stop.aborted) await dropUnused(scope, id, stored);
  stop.throwIfAborted();
  const result = await use(stored);
  await dropUnused(
    scope,
    id,
    stored.filter((file) => !journal.state.files.includes(file.id)),
  );
  return result;
}

/** A failure is ignored, because a later `dropFiles` finds what was left. */
export async function dropUnused(
  { store }: BotScope,
  conversation: string,
  files: readonly StoredFile[],
): Promise<void> {
  if (files.length === 0) return;
  await callStore(async () => store.files?.(conversation).drop(files.map(({ id }) => id))).catch(
    () => {},
  );
}

export async function bytesOf(
  { scope, id }: Conversation,
  file: OutFile,
): Promise<Uint8Array | undefined> {
  if ("text" in file) return Buffer.from(file.text);
  return callStore(async (signal) => scope.store.files?.(id).get(file.id, signal));
}
