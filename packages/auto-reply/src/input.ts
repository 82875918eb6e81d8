import type { Entry, InputBlock } from "@turnkeeper/core";
import {
  type CatchUp,
  catchUp,
  composeInput,
  decodeTextFile,
  describeError,
  type File,
  type FilePlan,
  type Gap,
  planFiles,
  type RunPlan,
  spanRange,
  type Turn,
} from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import type { Held } from "./held.js";

/** Reads back from the end of the journal, only as far as the budget reaches. */
async function readGap({ journal }: Held, gap: Gap): Promise<CatchUp> {
  let entries: Entry[] = [];
  for (let limit = 100; ; limit *= 4) {
    const before = entries.at(-1)?.seq;
    const page = await journal.read({ ...spanRange(gap), before, limit, newestFirst: true });
    entries = entries.concat(page);
    const result = catchUp(entries, gap);
    if (result.full || page.length < limit) return result;
  }
}

async function fetchFile(held: Held, plan: FilePlan, signal: AbortSignal): Promise<File> {
  const { scope, journal, conversation } = held;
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
    scope.report({ level: "warn", event: "attachment-failed", message: fault, conversation });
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
  held: Held,
  turn: Turn,
  plan: RunPlan,
  signal: AbortSignal,
): Promise<InputBlock[]> {
  const { policy } = held.situation();
  const missed = plan.gap && (await readGap(held, plan.gap));
  const limits = {
    newAfter: plan.filesAfter,
    maxBytes: policy.limits.attachmentBytes,
    canTranscribe: held.scope.transcribe !== undefined,
  };
  const fetches = (missed ? planFiles(missed, limits) : []).map((file) =>
    fetchFile(held, file, signal),
  );
  const files = (await unlessAborted(Promise.all(fetches), signal)) ?? [];
  const { introduce, sessionId } = plan;
  const { handle } = held.scope.bot;
  return composeInput({
    turn,
    policy,
    handle,
    introduce,
    resumed: sessionId !== undefined,
    catchUp: missed,
    files,
  });
}
