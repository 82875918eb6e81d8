import type { InputBlock, RunEnd } from "@turnkeeper/core/adapter";
import { digest, type RunJob, STOPPED } from "@turnkeeper/runner-kit";
import { unlessAborted } from "@turnkeeper/waiting";
import type { Settings } from "../options.js";
import type { Pool, Slot } from "../process/pool.js";
import { failed, RunFault, toFault } from "../protocol/failure.js";
import { toPrompt } from "../protocol/prompt.js";
import { exchange } from "./exchange.js";
import { type Folder, folderOf, markNotes } from "./folder.js";
import { openSession, type Session } from "./open.js";
import { dropRecord, readRecord, type SessionRecord, writeRecord } from "./record.js";

/** The protocol does not tell of a compaction, but a session that shrinks to this share has had one. */
const COMPACTED_SHARE = 0.75;

const NOTES_PROMPT =
  "\n\nYour working folder outlasts the session. Keep this chat's notes there as files, and search them when you lack something.";

interface Run extends RunJob {
  settings: Settings;
  folder: Folder;
  input: readonly InputBlock[];
  record: SessionRecord;
}

async function sessionIn(slot: Slot<Session>, run: Run): Promise<Session> {
  const { settings, folder, request, signal } = run;
  if (slot.process?.suits(request)) return slot.process;
  await slot.process?.end();
  slot.process = undefined;
  slot.process = await openSession(settings, folder, request, signal);
  return slot.process;
}

async function prompt(session: Session, run: Run): Promise<RunEnd> {
  const { settings, folder, request, signal, input, record } = run;
  const defaultModel = record.defaultModel ?? session.model.current;
  const model = request.model ?? defaultModel;
  if (model !== undefined) await unlessAborted(session.model.choose(model), signal);
  await request.beforeInput?.();
  if (signal.aborted) return STOPPED;

  if (request.notes) markNotes(folder);
  const systemPrompt = request.systemPrompt + (request.notes ? NOTES_PROMPT : "");
  const instructions = digest(systemPrompt, 32);
  const blocks = toPrompt({
    input,
    instructions: record.instructions === instructions ? undefined : systemPrompt,
    endedBy: record.endedBy,
    takes: session.greeting.agentCapabilities.promptCapabilities,
  });
  const limits = { work: folder.work, stallSeconds: settings.stallSeconds };
  const { end, totals, tokens, endedBy, wasAnswered } = await exchange(
    session,
    blocks,
    run,
    limits,
  );

  const { contextTokens = record.contextTokens, costUsd = record.costUsd } = totals;
  const compacted = (contextTokens ?? 0) < (record.contextTokens ?? 0) * COMPACTED_SHARE;
  // Agents differ in whether they keep a prompt that was stopped or that failed, so none counts as kept.
  const isKept = end.outcome === "completed" && wasAnswered;
  const isSaved = writeRecord(folder, session.id, {
    ...record,
    defaultModel: request.model === undefined ? undefined : defaultModel,
    contextTokens,
    costUsd,
    ...(isKept && { instructions, endedBy }),
    ...(compacted && { instructions: undefined }),
  });
  const spent = costUsd === undefined ? undefined : Math.max(0, costUsd - (record.costUsd ?? 0));
  return {
    ...end,
    sessionId: isKept && isSaved ? session.id : undefined,
    usage: { ...totals, ...tokens, model, costUsd: spent },
    compacted,
  };
}

export async function perform(
  settings: Settings,
  pool: Pool<Session>,
  job: RunJob,
): Promise<RunEnd> {
  const { conversation, sessionId, input } = job.request;
  const folder = folderOf(settings, conversation);
  const record = sessionId === undefined ? {} : readRecord(folder, sessionId);
  if (!record)
    return failed(new RunFault("session-missing", "The session's folder has no such session."));
  if (input === "compact") {
    // The protocol cannot ask for a summary. Without its session, the next turn starts from a recap.
    if (sessionId !== undefined) dropRecord(folder, sessionId);
    return { type: "end", outcome: "completed", text: "" };
  }
  const run = { ...job, settings, folder, input, record };
  return pool
    .use(conversation, job.signal, async (slot) => prompt(await sessionIn(slot, run), run))
    .catch((error: unknown) =>
      job.signal.aborted ? STOPPED : failed(toFault(error, "unavailable")),
    );
}
