import type { InputBlock } from "@turnkeeper/core";
import {
  type CatchUp,
  callNotes,
  composeInput,
  composeReminder,
  contextNote,
  type File,
  factNotes,
  findSkillCall,
  type Gap,
  lastMessagesGap,
  omittedBy,
  openTurn,
  planFiles,
  type RunPlan,
  readGap,
  skillNote,
  turnNotes,
} from "@turnkeeper/core/internal";
import type { Conversation } from "../../scope.js";
import { listSkills } from "../../skills.js";
import { reportFault } from "../../supervision/faults.js";
import { supervise } from "../../supervision/supervise.js";
import { fetchFile } from "./attachments.js";
import { oldLines } from "./old-talk.js";

/** Calls the user's `context` function. If that fails, the turn goes on without its text. */
async function askContext(conversation: Conversation, stop: AbortSignal): Promise<string[]> {
  const { scope, address, journal } = conversation;
  const { context, policy } = scope;
  if (!context) return [];
  const senders = structuredClone(openTurn(journal.state).senders);
  const ask = (signal: AbortSignal): unknown =>
    context({ address: { ...address }, senders, signal });
  try {
    const text = (await supervise("It", policy.limits.callbackSeconds, ask, stop)) ?? "";
    if (typeof text !== "string") throw new Error("It must return a string or undefined.");
    return text.trim() === "" ? [] : [contextNote(text)];
  } catch (error) {
    const what = "the context function failed, so this turn goes without";
    if (!stop.aborted) reportFault(conversation, { event: "context-failed", what }, error);
    return [];
  }
}

/** The instructions of the skills that the turn's own messages call. */
async function readSkills(
  { scope, id, situation }: Conversation,
  { current }: CatchUp,
  { requests, steered }: Gap,
): Promise<string[]> {
  const list = (): ReturnType<typeof listSkills> => listSkills(scope, id, situation().policy);
  const notes: string[] = [];
  for (const { seq, message } of current.flatMap(({ items }) => items)) {
    const isAsked = requests.includes(seq) || steered.includes(seq);
    const call =
      isAsked &&
      (await findSkillCall(message, scope.bot.handle, list, scope.channel.commandPrefix));
    if (call) notes.push(skillNote(call, message));
  }
  return notes;
}

const readTalk = ({ journal, forModel }: Conversation, gap: Gap): Promise<CatchUp> =>
  readGap(gap, (range) => journal.read(range).then(forModel));

/** Reads the messages of a gap, and fetches their files and the skills that they call. */
export async function readMessages(
  conversation: Conversation,
  gap: Gap,
  filesAfter: number,
  stop: AbortSignal,
): Promise<{ catchUp: CatchUp; files: File[]; skills: string[] }> {
  const { scope, runner } = conversation;
  const catchUp = await readTalk(conversation, gap);
  const abilities = {
    newAfter: filesAfter,
    canTranscribe: scope.transcribe !== undefined,
    canSave: runner.saveFile !== undefined,
  };
  const plans = planFiles(catchUp, abilities, conversation.situation().policy);
  const files = await Promise.all(plans.map((plan) => fetchFile(conversation, plan, stop)));
  return { catchUp, files, skills: await readSkills(conversation, catchUp, gap) };
}

/** Gathers what a run's plan asks for, from the journal, the channel and the user's program. */
export async function gatherInput(
  conversation: Conversation,
  { gap, lastMessages, filesAfter, introduce, sessionId, notes }: RunPlan,
  stop: AbortSignal,
): Promise<InputBlock[]> {
  const { scope, journal } = conversation;
  const situation = conversation.situation();
  const { policy, now } = situation;
  const standing = turnNotes(journal.state, situation);
  const asking = gap ? askContext(conversation, stop) : [];
  const missed = gap && (await readMessages(conversation, gap, filesAfter, stop));
  const last = lastMessages && (await readTalk(conversation, lastMessages));
  const omitted = [
    ...(last ? omittedBy(last, lastMessages) : []),
    ...(missed ? omittedBy(missed.catchUp, gap) : []),
  ];
  if (omitted.length > 0)
    await conversation.commit(() => ({ entries: [{ type: "talk-omitted", at: now, omitted }] }));
  const recalled = missed ? await oldLines(conversation, missed.catchUp, stop) : [];
  const calls = gap ? await callNotes(journal.state, journal.read) : [];
  return composeInput({
    turn: openTurn(journal.state),
    now,
    policy,
    handle: scope.bot.handle,
    introduce,
    resumed: sessionId !== undefined,
    catchUp: missed?.catchUp,
    lastMessages: last,
    recalled,
    files: missed?.files ?? [],
    notes: [...calls, ...standing, ...notes, ...(missed?.skills ?? []), ...(await asking)],
  });
}

/** The last messages and the facts, for a run whose session the agent has just compacted. */
export async function gatherReminder(conversation: Conversation): Promise<InputBlock[]> {
  const { state } = conversation.journal;
  const situation = conversation.situation();
  const { upTo, steered } = openTurn(state);
  const heard = Math.max(upTo.heard, ...(steered?.messages ?? []));
  const gap = lastMessagesGap(state.session, { ...upTo, heard }, situation.policy);
  const last = await readTalk(conversation, gap);
  return composeReminder(last, factNotes(state, situation), situation.policy.timeZone);
}
