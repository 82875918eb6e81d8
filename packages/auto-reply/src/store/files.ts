import { createHash, randomUUID } from "node:crypto";
import type { Files } from "@turnkeeper/core";
import { describeError, isPermanent } from "@turnkeeper/core/adapter";
import { type FileInput, type OutFile, type StoredFile, safeName } from "@turnkeeper/core/internal";
import pLimit, { type LimitFunction } from "p-limit";
import type { BotScope, Conversation } from "../scope.js";
import { DEADLINES, supervise } from "../supervision/supervise.js";
import { screen } from "../worker/screen.js";
import { callStore } from "./calls.js";

/** A file that cannot be sent. Its message says what to do instead. */
export class Unsendable extends Error {}

/** A file is whole in memory while it is stored or sent, so all chats share a few slots for each. */
export interface FileSlots {
  storing: LimitFunction;
  sending: LimitFunction;
}

export const createFileSlots = (): FileSlots => ({ storing: pLimit(2), sending: pLimit(2) });

function storageOf(
  { store, channel }: BotScope,
  conversation: string,
): { storage: Files; maxBytes: number } {
  const storage = store.files?.(conversation);
  if (!storage || !channel.maxFileBytes)
    throw new Unsendable("Files cannot be sent here. Send the content as text.");
  return { storage, maxBytes: channel.maxFileBytes };
}

export interface FileContent {
  name: string;
  data: Uint8Array;
}

export const tooLarge = (number: number, maxBytes: number): Unsendable =>
  new Unsendable(`File ${number} is over the limit of ${maxBytes} bytes. Compress or split it.`);

/**
 * Loads, checks and stores the files one after another, so that only one of them is in memory. If
 * one cannot be stored, none of them stays. `load` also gets the file's number, from 1.
 */
export async function storeFiles<Input extends object>(
  scope: BotScope,
  conversation: string,
  inputs: readonly Input[],
  load: (input: Input, number: number) => Promise<FileContent>,
): Promise<StoredFile[]> {
  if (inputs.length === 0) return [];
  const { storage, maxBytes } = storageOf(scope, conversation);
  const stored: StoredFile[] = [];

  async function storeOne(input: Input): Promise<void> {
    const number = stored.length + 1;
    const { name, data } = await load(input, number);
    if (data.length === 0)
      throw new Unsendable(`File ${number} is empty, and the platform takes no empty file.`);
    if (data.length > maxBytes) throw tooLarge(number, maxBytes);
    const digest = createHash("sha256").update(name).update(data).digest("hex").slice(0, 32);
    const file = { name: safeName(name), id: randomUUID(), digest, bytes: data.length };
    stored.push(file);
    try {
      await callStore((signal) => storage.put(file.id, data, signal));
    } catch (error) {
      if (!isPermanent(error)) throw error;
      const message = `a file to send could not be stored: ${describeError(error)}`;
      scope.report({ level: "error", event: "file-not-stored", message, conversation });
      throw new Unsendable(
        `File ${number} could not be stored, as there is no room for it. Send a smaller file, or text.`,
      );
    }
  }

  try {
    for (const input of inputs)
      await ("path" in input ? scope.fileSlots.storing(storeOne, input) : storeOne(input));
    return stored;
  } catch (error) {
    await dropUnused(scope, conversation, stored);
    throw error;
  }
}

async function contentOf(
  conversation: Conversation,
  file: FileInput,
  stop: AbortSignal,
): Promise<FileContent> {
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
  const stored = await storeFiles(scope, id, inputs, (file) => contentOf(conversation, file, stop));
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
