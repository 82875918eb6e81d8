import { afterTranscribing } from "@turnkeeper/core/internal";
import { reportFault } from "../supervision/faults.js";
import type { Effect } from "./effect.js";
import { download, transcriptOf } from "./run/attachments.js";

/** Transcribes a voice note that answers an open question. */
export const transcribe: Effect<"transcribe"> = async (conversation, { message, voice }) => {
  const { scope, abandoned } = conversation;
  let text: string | undefined;
  try {
    if (scope.transcribe) {
      const data = await download(
        conversation,
        voice,
        scope.policy.limits.attachmentBytes,
        abandoned,
      );
      text = await transcriptOf(conversation, voice, data, abandoned);
    }
  } catch (error) {
    // The next worker tries again.
    if (abandoned.aborted) return () => [];
    const what = "a spoken answer could not be transcribed";
    reportFault(conversation, { level: "warn", event: "attachment-failed", what }, error);
  }
  return (state, situation) => afterTranscribing(state, message, text, situation);
};
