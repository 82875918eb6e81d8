import type { InputBlock } from "@turnkeeper/core";
import {
  composeInput,
  decodeTextFile,
  describeError,
  type File,
  type FilePlan,
  openTurn,
  planFiles,
  type RunPlan,
  readGap,
} from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import type { Conversation } from "./scope.js";

async function fetchFile(
  conversation: Conversation,
  plan: FilePlan,
  signal: AbortSignal,
): Promise<File> {
  const { scope, journal, id } = conversation;
  const { attachment, speaker, message } = plan;
  const unread = (reason: string): File => ({ attachment, speaker, as: "unread", reason });
  if (plan.action === "name") return unread(plan.reason);

  let text: string | undefined;
  try {
    const data = await scope.channel.download(attachment, plan.maxBytes);
    if (plan.as === "image" || plan.as === "pdf") return { attachment, speaker, as: plan.as, data };
    const { mimeType } = attachment;
    text =
      plan.as === "text"
        ? decodeTextFile(data)
        : await scope.transcribe?.({ data, mimeType, signal });
  } catch (error) {
    const fault = `an attachment could not be read: ${describeError(error)}`;
    scope.report({ level: "warn", event: "attachment-failed", message: fault, conversation: id });
    return unread(`it could not be fetched or read, or is over ${plan.maxBytes} bytes`);
  }
  if (typeof text !== "string") return unread("it is not text");
  if (plan.as === "voice" && message && !signal.aborted) {
    const transcript = {
      at: Date.now(),
      message: message.seq,
      sender: message.message.sender,
      text,
    };
    await journal.exclusive(() => journal.append([{ type: "transcribed", ...transcript }]));
  }
  return { attachment, speaker, as: "text", text };
}

/** Gathers what a run's plan asks for, from the journal and the channel. */
export async function gatherInput(
  conversation: Conversation,
  plan: RunPlan,
  signal: AbortSignal,
): Promise<InputBlock[]> {
  const { policy } = conversation.situation();
  const missed = plan.gap && (await readGap(plan.gap, conversation.journal.read));
  const limits = {
    newAfter: plan.filesAfter,
    maxBytes: policy.limits.attachmentBytes,
    canTranscribe: conversation.scope.transcribe !== undefined,
  };
  const fetches = (missed ? planFiles(missed, limits) : []).map((file) =>
    fetchFile(conversation, file, signal),
  );
  const files = (await unlessAborted(Promise.all(fetches), signal)) ?? [];
  const { introduce, sessionId } = plan;
  const { handle } = conversation.scope.bot;
  return composeInput({
    turn: openTurn(conversation.journal.state),
    policy,
    handle,
    introduce,
    resumed: sessionId !== undefined,
    catchUp: missed,
    files,
  });
}
