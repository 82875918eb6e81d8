import * as z from "zod";
import type { Sender } from "../../chat/message.js";
import { durationOf, FURTHEST } from "../../interval.js";
import { DAY, describeTime, MINUTE } from "../../time.js";
import {
  chooseOwner,
  hasSameOwner,
  isLimitedToShare,
  isOwnedBy,
  mayChange,
  shareOf,
} from "../kernel/owners.js";
import { isAdmin } from "../kernel/rights.js";
import { type Decided, given, invalidInput, refusal, type ToolRow } from "../kernel/tool.js";
import { openTurn } from "../turn/state.js";
import { describeFired, describeForModel, schedulesOf } from "./listing.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { ownZone, repeats, shortestGapMinutes, type Timing } from "./recurrence.js";
import type { NewSchedule, Schedule } from "./state.js";
import { changeTiming, namesTime, readTiming } from "./timing.js";

const MOST_CHARS = 2000;

const inputSchema = z.strictObject({
  at: given,
  cron: given,
  every: given,
  timeZone: given,
  post: given,
  prompt: given,
  replaces: given,
  cancel: given,
  for: given,
});
type Input = z.infer<typeof inputSchema>;
type Content = Pick<Schedule, "kind" | "text" | "files">;

/** The schedule that this turn wants to change, or an error for the model. */
function changeable(id: string, state: State, { policy }: Situation): Schedule | string {
  const schedule = state.schedules.find((it) => it.id === id);
  if (!schedule) return "No schedule has that id. Call this tool with {} to list them.";
  if (schedule.inSettings) return "That is in the operator's settings, and stays.";
  return mayChange(openTurn(state).senders, schedule.by, state, policy)
    ? schedule
    : `Only whoever set it, or an admin, can change it, and not in a turn shared with others. They can send \`${policy.commandPrefix}schedules cancel ID\`.`;
}

function cancel(id: string, state: State, situation: Situation): Decided<NewEntry> {
  const schedule = changeable(id, state, situation);
  if (typeof schedule === "string") return refusal(schedule);
  const entries: NewEntry[] = [{ type: "unscheduled", at: situation.now, id }];
  return { result: { text: "Cancelled." }, entries };
}

/** What is to be posted or asked. A replacement that gives no text keeps that of `old`. */
function contentOf({ post, prompt }: Input, old: Schedule | undefined): Content | string {
  const text = post ?? prompt;
  if (old && text === undefined) return { kind: old.kind, text: old.text, files: old.files };
  if (text === undefined || (post && prompt)) return "Give either `post` or `prompt`.";
  if (text.length > MOST_CHARS) return `Keep the text within ${MOST_CHARS} characters.`;
  if (old?.files && prompt) return "That schedule posts files, so it cannot become a `prompt`.";
  return { kind: post ? "post" : "prompt", text, files: old?.files };
}

function faultInTiming(
  timing: Timing,
  state: State,
  { now, policy }: Situation,
): string | undefined {
  const { dueAt } = timing;
  const least = policy.limits.scheduleMinutes;
  if (dueAt <= now) return `That time has passed. It is ${describeTime(now, policy.timeZone)} now.`;
  if (dueAt > now + FURTHEST) return "That is over 100 years away.";
  // A scheduled turn that set its own successor would get around the limit on a cron.
  const { cause, senders } = openTurn(state);
  const gap = Math.min(shortestGapMinutes(timing, now) * MINUTE, cause ? dueAt - now : Infinity);
  // Anybody's message in a shared turn can steer the model, so each of its people needs the right.
  const isMember = senders.some((it) => isLimitedToShare(it, state, policy));
  if (isMember && !policy.frequentSchedules && gap < DAY)
    return "That is too often. In a group, only an admin can set a schedule that repeats more often than daily.";
  if (gap < least * MINUTE)
    return `That is too often. Occurrences must be at least ${least} minutes apart.`;
  return undefined;
}

function lackOfRoom(
  { by: [owner] }: NewSchedule,
  others: readonly Schedule[],
  state: State,
  { policy }: Situation,
): string | undefined {
  const most = policy.limits.schedules;
  if (others.length >= most)
    return `This chat has ${most} schedules, which is the limit. Cancel one first.`;
  if (!owner || !isLimitedToShare(owner, state, policy)) return undefined;
  return others.filter((it) => isOwnedBy(it, owner.id)).length >= shareOf(most)
    ? `This person has ${shareOf(most)} schedules, which is the limit for one member. Cancel one first.`
    : undefined;
}

/**
 * A schedule that is only moved is still its owner's words. Only an admin or the owner can move it
 * in the owner's name, because a prompt spends the owner's budget.
 */
const staysWithOwner = (
  old: Schedule,
  { kind, text }: Content,
  askers: readonly Sender[],
  { policy }: Situation,
): boolean =>
  old.by.length > 0 &&
  old.kind === kind &&
  old.text === text &&
  askers.every((it) => isAdmin(it, policy) || isOwnedBy(old, it.id));

/** Two schedules with the same key come at the same times. */
const timingKey = (it: Timing): string =>
  it.cron ? `${it.cron} ${ownZone(it)}` : `${it.dueAt} ${it.every && durationOf(it.every)}`;

const isSame = (a: NewSchedule, b: NewSchedule): boolean =>
  a.kind === b.kind && a.text === b.text && timingKey(a) === timingKey(b);

function set(input: Input, id: string, state: State, situation: Situation): Decided<NewEntry> {
  const { now: at, policy } = situation;
  const turn = openTurn(state);
  const already = (what: string): Decided<NewEntry> => ({
    result: { text: `Scheduled already as ${what}` },
  });
  // A turn that is run again makes the same call, and that call has the same id.
  const repeated = state.schedules.find((it) => it.id === id);
  if (repeated) return already(describeForModel(repeated, situation));

  const old = input.replaces ? changeable(input.replaces, state, situation) : undefined;
  if (typeof old === "string") return refusal(old);
  const content = contentOf(input, old);
  if (typeof content === "string") return refusal(content);
  const timing = old ? changeTiming(old, input, situation) : readTiming(input, situation);
  if (typeof timing === "string") return refusal(timing);
  const by =
    old && staysWithOwner(old, content, turn.senders, situation)
      ? old.by
      : chooseOwner(turn.senders, input.for);
  if (typeof by === "string") return refusal(by);

  const schedule: NewSchedule = { id, ...content, ...timing, by, turn: turn.id };
  const removal: NewEntry[] = old ? [{ type: "unscheduled", at, id: old.id }] : [];
  const others = schedulesOf(state, policy).filter((it) => it !== old);
  const duplicate = others.find((it) => isSame(it, schedule) && hasSameOwner(it, by, state));
  if (duplicate) return { ...already(describeForModel(duplicate, situation)), entries: removal };
  // If a rerun were told that the time has passed, it would set the reminder again for a later time.
  const fired = !old && turn.fired?.find((it) => it.dueAt === timing.dueAt);
  if (fired) return already(describeFired(fired, situation));

  const fault =
    faultInTiming(timing, state, situation) ?? lackOfRoom(schedule, others, state, situation);
  if (fault) return refusal(fault);
  const replacing = old ? `Cancelled ${old.id}. ` : "";
  // A new `at` cannot move a cron, and the model might promise that the schedule goes on.
  const ended =
    old && repeats(old) && !repeats(timing)
      ? "\nIt no longer repeats. If it should, replace it again with a `cron`."
      : "";
  return {
    result: { text: `${replacing}Scheduled as ${describeForModel(schedule, situation)}${ended}` },
    entries: [...removal, { type: "scheduled", at, ...schedule }],
  };
}

function list(state: State, situation: Situation): Decided<NewEntry> {
  const { now, policy } = situation;
  const lines = schedulesOf(state, policy).map((it) => describeForModel(it, situation));
  const time = `It is ${describeTime(now, policy.timeZone)} now.`;
  return { result: { text: `${lines.join("\n") || "There are no schedules."}\n${time}` } };
}

/** A call does exactly one thing. Fields that ask for two things at once change nothing. */
function decide(input: Input, id: string, state: State, situation: Situation): Decided<NewEntry> {
  const describesOne = namesTime(input) || Boolean(input.post ?? input.prompt);
  if (input.cancel && !describesOne && !input.replaces)
    return cancel(input.cancel, state, situation);
  if (input.cancel || (input.replaces && !describesOne))
    return refusal(
      "Nothing was changed. To change a schedule, give `replaces` with the new time or text. To remove one, give `cancel` alone.",
    );
  return describesOne ? set(input, id, state, situation) : list(state, situation);
}

export const scheduleTool: ToolRow<State, Situation> = {
  name: "schedule",
  description:
    "Set a reminder or recurring task: give `at`, `every` or `cron`, with `post` or `prompt`. With no input it lists them.",
  inputSchema: {
    type: "object",
    properties: {
      at: { type: "string", description: "ISO 8601." },
      every: { type: "string", description: "Like 90m or 14d, from `at` or now." },
      cron: { type: "string", description: "Five fields." },
      timeZone: { type: "string", description: "IANA. Omit to follow the chat's." },
      post: { type: "string", description: "Posted then, as it is." },
      prompt: { type: "string", description: "Your instruction for a turn then." },
      replaces: { type: "string", description: "An id. What you leave out stays." },
      cancel: { type: "string", description: "An id." },
      for: { type: "string", description: "The asker's user id, if several wrote." },
    },
  },
  setting: "schedules",
  async run(unchecked, { commit, key }) {
    const { data: input, error } = inputSchema.safeParse(unchecked ?? {});
    if (error) return invalidInput(error);
    const id = `s${key(input).slice(0, 7)}`;
    return (await commit((state, situation) => decide(input, id, state, situation))).result;
  },
};
