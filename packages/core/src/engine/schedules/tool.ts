import * as z from "zod";
import { escapeTags } from "../../prompt/markup.js";
import { DAY, describeTime, MINUTE } from "../../time.js";
import { mayChange } from "../kernel/rights.js";
import { type Decided, given, invalidInput, refusal, type ToolRow } from "../kernel/tool.js";
import { openTurn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Schedule } from "./state.js";
import { describeSchedule, readTiming, shortestGapMinutes, type Timing } from "./timing.js";

const MOST_CHARS = 2000;
const FURTHEST = 100 * 365 * DAY;

const inputSchema = z.strictObject({
  at: given,
  cron: given,
  post: given,
  prompt: given,
  cancel: given,
});
type Input = z.infer<typeof inputSchema>;

export const describeForModel = (schedule: Omit<Schedule, "seq">, { policy }: Situation): string =>
  describeSchedule(schedule, policy.timeZone, (text) => escapeTags(JSON.stringify(text)));

export const describeFired = (
  { id, dueAt }: Pick<Schedule, "id" | "dueAt">,
  { policy }: Situation,
): string => `${id}: it came on ${describeTime(dueAt, policy.timeZone)}. Do not set it again.`;

function cancel(state: State, id: string, { now: at, policy }: Situation): Decided<NewEntry> {
  const schedule = state.schedules.find((it) => it.id === id);
  if (!schedule) return refusal("No schedule has that id. Call this tool with {} to list them.");
  if (schedule.inSettings) return refusal("That is in the operator's settings, and stays.");
  if (!mayChange(openTurn(state).senders, schedule.by, state, policy))
    return refusal("Only whoever set it, or an admin, can cancel it.");
  return { result: { text: "Cancelled." }, entries: [{ type: "unscheduled", at, id }] };
}

function faultOf(
  { dueAt, cron }: Timing,
  state: State,
  { now, policy }: Situation,
): string | undefined {
  const { schedules: most, scheduleMinutes: least } = policy.limits;
  if (dueAt <= now) return `That time has passed. It is ${describeTime(now, policy.timeZone)} now.`;
  if (dueAt > now + FURTHEST) return "That is over 100 years away.";
  // A scheduled turn that set its own successor would get around the limit on a cron.
  const isChained = openTurn(state).cause !== undefined && dueAt < now + least * MINUTE;
  if (isChained || (cron !== undefined && shortestGapMinutes(cron, now) < least))
    return `That is too often. Occurrences must be at least ${least} minutes apart.`;
  if (state.schedules.length >= most)
    return `This chat has ${most} schedules, which is the limit. Cancel one first.`;
  return undefined;
}

function add(state: State, input: Input, id: string, situation: Situation): Decided<NewEntry> {
  const { post, prompt } = input;
  const text = post ?? prompt;
  if (text === undefined || (post && prompt)) return refusal("Give either `post` or `prompt`.");
  if (text.length > MOST_CHARS) return refusal(`Keep the text within ${MOST_CHARS} characters.`);
  const timing = readTiming(input, situation);
  if (typeof timing === "string") return refusal(timing);

  const kind = post ? "post" : "prompt";
  const isSame = (it: Schedule): boolean =>
    it.kind === kind &&
    it.text === text &&
    it.cron === timing.cron &&
    (!!it.cron || it.dueAt === timing.dueAt);
  const twin = state.schedules.find((it) => it.id === id || isSame(it));
  if (twin)
    return { result: { text: `Scheduled already as ${describeForModel(twin, situation)}` } };
  const { senders: by, id: turn, fired } = openTurn(state);
  // Told that its time has passed, a rerun would set the same reminder for a later one.
  const past = fired?.find((it) => it.dueAt === timing.dueAt);
  if (past) return { result: { text: `Scheduled already as ${describeFired(past, situation)}` } };
  const fault = faultOf(timing, state, situation);
  if (fault) return refusal(fault);
  const schedule = { id, kind, text, ...timing, by, turn } as const;
  return {
    result: { text: `Scheduled as ${describeForModel(schedule, situation)}` },
    entries: [{ type: "scheduled", at: situation.now, ...schedule }],
  };
}

export const scheduleTool: ToolRow<State, Situation> = {
  name: "schedule",
  description:
    "Set a reminder or a recurring task in this chat: give `at` or `cron`, with `post` or `prompt`. With no input it lists them.",
  inputSchema: {
    type: "object",
    properties: {
      at: { type: "string", description: "ISO 8601. With no offset, the chat's time zone." },
      cron: { type: "string", description: "Five fields." },
      post: { type: "string", description: "Posted then, as it is." },
      prompt: { type: "string", description: "Your instruction for a turn then." },
      cancel: { type: "string", description: "An id." },
    },
  },
  setting: "schedules",
  async run(unchecked, { commit, key }) {
    const { data: input, error } = inputSchema.safeParse(unchecked ?? {});
    if (error) return invalidInput(error);
    const { result } = await commit((state, situation): Decided<NewEntry> => {
      if (input.cancel) return cancel(state, input.cancel, situation);
      if (Object.values(input).some(Boolean))
        return add(state, input, `s${key(input).slice(0, 7)}`, situation);
      const lines = state.schedules.map((it) => describeForModel(it, situation));
      const now = `It is ${describeTime(situation.now, situation.policy.timeZone)} now.`;
      return { result: { text: `${lines.join("\n") || "There are no schedules."}\n${now}` } };
    });
    return result;
  },
};
