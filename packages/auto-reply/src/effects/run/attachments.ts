import type { Attachment } from "@turnkeeper/core";
import { backoff, Fault } from "@turnkeeper/core/adapter";
import {
  documentFile,
  type File,
  type FilePlan,
  isStillSaid,
  tellUntranscribed,
} from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import * as z from "zod";
import { journalIfStillSaid, readDocument } from "../../documents/read.js";
import type { Conversation } from "../../scope.js";
import { reportFault } from "../../supervision/faults.js";
import { DEADLINES, supervise } from "../../supervision/supervise.js";

const DOWNLOAD_ATTEMPTS = 6;
/** Somebody is waiting, so retries end after this long. */
const LONGEST_RETRYING = 90_000;

export async function download(
  { scope }: Conversation,
  attachment: Attachment,
  maxBytes: number,
  stop: AbortSignal,
): Promise<Uint8Array> {
  const deadline = Date.now() + LONGEST_RETRYING;
  const attempt = (signal: AbortSignal): unknown =>
    scope.channel.download(attachment, maxBytes, signal);
  for (let failures = 1; ; failures += 1) {
    try {
      const data = await supervise("The download", DEADLINES.download, attempt, stop);
      if (data instanceof Uint8Array && data.length <= maxBytes) return data;
      throw new Error(`The channel gave no bytes, or more than ${maxBytes}.`);
    } catch (error) {
      if (!(error instanceof Fault) || error.kind !== "passing") throw error;
      const waitMs = error.waitMs ?? backoff(failures);
      if (failures === DOWNLOAD_ATTEMPTS || Date.now() + waitMs > deadline) throw error;
      await pause(waitMs, stop);
    }
  }
}

export async function transcriptOf(
  { scope }: Conversation,
  { mimeType }: Attachment,
  data: Uint8Array,
  stop: AbortSignal,
): Promise<string> {
  const call = (signal: AbortSignal): unknown => scope.transcribe?.({ data, mimeType, signal });
  const text = await supervise("Transcribing", DEADLINES.transcribe, call, stop);
  if (typeof text !== "string") throw new Error("transcribe must return a string.");
  return text;
}

/** The transcript is journalled, so that a rerun and the history need not ask for it again. */
async function transcribe(
  conversation: Conversation,
  plan: FilePlan,
  data: Uint8Array,
  stop: AbortSignal,
): Promise<string> {
  const { attachment, message } = plan;
  const text = await transcriptOf(conversation, attachment, data, stop);
  if (message) {
    const transcript = { message: message.seq, sender: message.message.sender, text };
    await journalIfStillSaid(conversation, plan, (_, at) => [
      { type: "transcribed", at, ...transcript },
    ]);
  }
  return text;
}

async function save(
  conversation: Conversation,
  { attachment: { name }, carrier }: FilePlan,
  data: Uint8Array,
  stop: AbortSignal,
): Promise<string | undefined> {
  const { runner, id } = conversation;
  const { profile, notes } = conversation.situation().policy;
  const where = { conversation: id, profile, notes, message: carrier };
  try {
    const call = (): unknown => runner.saveFile?.(where, name, data);
    return z.string().parse(await supervise("Saving", DEADLINES.download, call, stop));
  } catch (error) {
    const fault = {
      level: "warn",
      event: "attachment-failed",
      what: "an attachment could not be saved",
    } as const;
    if (!stop.aborted) reportFault(conversation, fault, error, [name]);
    return undefined;
  }
}

/** An attachment as the model gets it: its content, or the reason why the content is missing. */
export async function fetchFile(
  conversation: Conversation,
  plan: FilePlan,
  stop: AbortSignal,
): Promise<File> {
  const { journal } = conversation;
  const { attachment, speaker } = plan;
  const unread = (reason: string): File => ({ attachment, speaker, as: "unread", reason });
  if (plan.action === "name") return unread(plan.reason);
  try {
    const data = await download(conversation, attachment, plan.maxBytes, stop);
    // An erasure that passed during the download would not come back for a file that is saved now.
    if (!(await isStillSaid(plan, journal.state, journal.read)))
      return unread("its message was deleted");
    const path = plan.save ? await save(conversation, plan, data, stop) : undefined;
    const about = { attachment, speaker, path };
    if (plan.as === "saved")
      return path ? { ...about, as: "saved" } : unread("it could not be saved");
    if (plan.as === "image") return { ...about, as: "image", data };
    if (plan.as === "voice")
      return { ...about, as: "text", text: await transcribe(conversation, plan, data, stop) };
    return documentFile(
      about,
      plan.as,
      data,
      await readDocument(conversation, plan, plan.as, data, stop),
    );
  } catch (error) {
    const fault = {
      level: "warn",
      event: "attachment-failed",
      what: "an attachment could not be read",
    } as const;
    if (!stop.aborted) reportFault(conversation, fault, error);
    if (!stop.aborted && plan.as === "voice")
      await conversation.commit((state, moment) => ({ entries: tellUntranscribed(state, moment) }));
    const done = plan.as === "voice" ? "transcribed" : "read";
    return unread(`it could not be fetched or ${done}, or is over ${plan.maxBytes} bytes`);
  }
}
