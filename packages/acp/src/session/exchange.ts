// One prompt, from its sending to its answer.

import { type ContentBlock, RequestError } from "@agentclientprotocol/sdk";
import type { RunEnd, ToolResult, Usage } from "@turnkeeper/core/adapter";
import { EXIT_GRACE_MS, type RunJob, STOPPED } from "@turnkeeper/runner-kit";
import { pause, unlessAborted } from "@turnkeeper/waiting";
import * as z from "zod";
import { createCalls } from "../protocol/calls.js";
import { CANCELLED } from "../protocol/connection.js";
import { failed, RunFault, toFault } from "../protocol/failure.js";
import { createRunReader, type RunReader } from "../protocol/run-reader.js";
import { NO_RUN, type RunListener, type Session } from "./open.js";

const tokens = z.number().optional().catch(undefined);
const answerSchema = z.object({
  stopReason: z.string(),
  usage: z.object({ inputTokens: tokens, outputTokens: tokens }).optional().catch(undefined),
});
type Answer = z.infer<typeof answerSchema>;

export interface Exchanged {
  end: RunEnd;
  totals: RunReader["totals"];
  tokens: Pick<Usage, "inputTokens" | "outputTokens"> | undefined;
  /** The tool of ours whose call ended the run. */
  endedBy: string | undefined;
  /** False if the agent gave an error or died, which it may also do after a call has ended the run. */
  wasAnswered: boolean;
}

/**
 * A tool's result is held back this long after a cancellation, so that the agent stops
 * without another call of the model. An agent that cannot stop during a call then gets it.
 */
const HOLD_LAST_RESULT_MS = 1000;

const completed = (text: string): RunEnd => ({ type: "end", outcome: "completed", text });

export async function exchange(
  session: Session,
  prompt: ContentBlock[],
  job: RunJob,
  { work, stallSeconds }: { work: string; stallSeconds: number },
): Promise<Exchanged> {
  const calls = createCalls(job, work);
  const reader = createRunReader(job, calls);
  /** Aborts when nothing more of this prompt is wanted. */
  const cancelled = new AbortController();
  const answered = new AbortController();
  let endedBy: string | undefined;
  let isStalled = false;
  let waitingTools = 0;
  let killTimer: NodeJS.Timeout | undefined;

  function cancel(): void {
    if (cancelled.signal.aborted) return;
    session.connection.cancel(session.id);
    cancelled.abort();
    killTimer = setTimeout(() => void session.end(), HOLD_LAST_RESULT_MS + EXIT_GRACE_MS);
  }

  const watchdog = setTimeout(() => {
    if (waitingTools > 0 || calls.isBusy()) return void watchdog.refresh();
    isStalled = true;
    cancel();
  }, stallSeconds * 1000);

  const listener: RunListener = {
    update(update): void {
      watchdog.refresh();
      // After a cancellation, calls still end and costs still count, but no more is said.
      if (!cancelled.signal.aborted || update.sessionUpdate !== "agent_message_chunk")
        reader.update(update);
    },
    async permit(request) {
      if (cancelled.signal.aborted) return CANCELLED;
      reader.endText();
      const response = await unlessAborted(calls.permit(request), cancelled.signal);
      watchdog.refresh();
      return response ?? CANCELLED;
    },
    async callTool(name, input) {
      if (cancelled.signal.aborted) return NO_RUN;
      reader.endText();
      waitingTools += 1;
      const called = new Promise<ToolResult>((respond) =>
        job.emit({ type: "tool", name, input, respond }),
      );
      const result = (await unlessAborted(called, cancelled.signal)) ?? NO_RUN;
      waitingTools -= 1;
      watchdog.refresh();
      if (result.endsRun && !cancelled.signal.aborted) {
        endedBy = name;
        cancel();
      }
      if (cancelled.signal.aborted) await pause(HOLD_LAST_RESULT_MS, answered.signal);
      return result;
    },
  };

  function endOf(answer: Answer | RunFault): RunEnd {
    if (job.signal.aborted) return STOPPED;
    if (endedBy !== undefined) return completed("");
    if (isStalled)
      return failed(new RunFault("stalled", `The agent said nothing for ${stallSeconds} seconds.`));
    if (answer instanceof RunFault) return failed(answer);
    if (answer.stopReason === "cancelled") return STOPPED;
    if (answer.stopReason === "refusal")
      return failed(new RunFault("refusal", "The model declined."));
    return completed(reader.endText());
  }

  session.listener = listener;
  job.signal.addEventListener("abort", cancel);
  const answer = await session.connection
    .ask("session/prompt", { sessionId: session.id, prompt }, answerSchema)
    .catch((error: unknown) => toFault(error, error instanceof RequestError ? "other" : "crashed"));
  session.listener = undefined;
  job.signal.removeEventListener("abort", cancel);
  cancelled.abort();
  answered.abort();
  clearTimeout(watchdog);
  clearTimeout(killTimer);
  const wasAnswered = !(answer instanceof RunFault);
  const used = wasAnswered ? answer.usage : undefined;
  return { end: endOf(answer), totals: reader.totals, tokens: used, endedBy, wasAnswered };
}
