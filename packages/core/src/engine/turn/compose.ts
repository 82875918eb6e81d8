import { resolvePerTurnDeliveryDirective } from "../../delivery/directive.js";
import type { InputBlock } from "../../ports/runner.js";
import { escapeTags, framed, turnContext } from "../../prompt/markup.js";
import { describeTime } from "../../time.js";
import { frameLine } from "../history/frame-line.js";
import type { Line } from "../history/lines.js";
import type { CatchUp } from "../session/catch-up.js";
import type { File } from "./files.js";
import type { Policy } from "./needs.js";
import type { Turn } from "./state.js";

/** Which messages of a group give the bot a turn. */
export type Activation = Policy["unaddressed"] | "always";

export const activationOf = (policy: Policy): Activation =>
  policy.alwaysOn ? "always" : policy.unaddressed;

const ON_MENTION = "You get a turn when someone mentions you or replies to you.";
const GROUP_INTRO: Readonly<Record<Activation, string>> = {
  context: `${ON_MENTION} What others said in between comes with that turn.`,
  ignore: `${ON_MENTION} You do not see the other messages.`,
  room_event: "You see every message, and must answer those that mention you or reply to you.",
  always: "Every message here is meant for you.",
};

const MAY_BE_FOR_OTHERS =
  "Nobody mentioned you this time, and people talk to each other in this thread too. If this is meant for somebody else, or needs no answer, answer NO_REPLY.";

/** All that the input of one run is made from. */
export interface Briefing {
  turn: Turn;
  now: number;
  policy: Policy;
  handle: string;
  /** The session has not yet been told how the bot takes part in this group. */
  introduce: boolean;
  /** The run continues a session, and does not begin one. */
  resumed: boolean;
  /** Absent when the session has the turn's messages already, and only the nudge is new. */
  catchUp?: CatchUp | undefined;
  /** For a compacted session, the talk just before `catchUp`. */
  lastMessages?: CatchUp | undefined;
  /** The old lines that match the turn's messages, as paragraphs of turn context. */
  recalled: readonly string[];
  files: readonly File[];
  /** Paragraphs of turn context from elsewhere, framed or escaped already. */
  notes: readonly string[];
}

// Half of a surrogate pair makes the API refuse the session from then on.
const LONE_SURROGATE = /\p{Surrogate}/gu;
const text = (value: string): InputBlock => ({
  type: "text",
  text: value.replace(LONE_SURROGATE, "\ufffd"),
});

const HEADINGS = {
  recap: "A recap of this conversation so far:",
  missed: "Said in the chat since the last turn that you are known to have seen:",
  last: "Your session has been summarised. These were its last messages, word for word:",
};

/** What was said before the turn's own messages, as a paragraph of turn context if there is any. */
function earlierTalk(talk: CatchUp | undefined, heading: string, timeZone: string): string[] {
  if (!talk || (talk.earlier.length === 0 && talk.leftOut === 0)) return [];
  const { earlier, leftOut } = talk;
  const omitted =
    leftOut > 0
      ? `\n(Earlier messages left out: ${leftOut}. The recall tool can search them.)`
      : "";
  const lines = earlier.map((line) => `\n${frameLine(line, timeZone)}`).join("");
  return [`${heading}${omitted}${lines}`];
}

export const contextBlock = (paragraphs: readonly string[]): InputBlock[] =>
  paragraphs.length > 0 ? [text(turnContext(paragraphs))] : [];

/** What a run is told at its next step, after the agent has compacted its session by itself. */
export const composeReminder = (
  lastMessages: CatchUp,
  facts: readonly string[],
  timeZone: string,
): InputBlock[] =>
  contextBlock([
    ...earlierTalk(lastMessages, HEADINGS.last, timeZone),
    ...facts,
    "This is only a reminder. Go on with your work.",
  ]);

function fileBlocks(file: File): InputBlock[] {
  const about = { name: file.attachment.name, from: file.speaker, "saved-as": file.path };
  const saved = file.path === undefined ? [] : [text(framed("chat-file", about, ""))];
  switch (file.as) {
    case "text":
      return [text(framed("chat-file", about, file.text))];
    case "unread":
      return [text(framed("chat-file", { ...about, unread: file.reason }, ""))];
    case "saved":
      return saved;
    case "pdf": {
      const { data, unsearchable } = file;
      const named = unsearchable
        ? [text(framed("chat-file", { ...about, unsearchable }, ""))]
        : saved;
      return [{ type: "pdf", mimeType: "application/pdf", data }, ...named];
    }
    case "image":
      return [
        { type: "image", mimeType: file.attachment.mimeType ?? "image/jpeg", data: file.data },
        ...saved,
      ];
  }
}

export type Directed = Pick<Turn, "kind" | "mode"> & { nudged?: boolean };

/** Tells the model how its answer is delivered. In a nudged run, the nudge says that instead. */
export function directiveOf({ kind, mode, nudged }: Directed): string | undefined {
  if (nudged || kind === "compact") return undefined;
  return resolvePerTurnDeliveryDirective({ inboundEventKind: kind, sourceReplyDeliveryMode: mode });
}

function nudge({ mode, steered }: Turn, policy: Policy): string {
  const postsText = mode === "automatic" || policy.replies.postPlainText;
  const otherwise = postsText
    ? "Plain text that you write now will be posted too."
    : "Nothing else is shown.";
  const answer = steered ? "Your answer to the latest message" : "Your answer";
  return `${answer} has not reached the chat. The way to deliver it is the message tool: call it now with the whole answer. ${otherwise}`;
}

function instructionNote(instruction: string, { cause, senders }: Turn): string {
  if (!cause?.schedule)
    return `The operator's application starts this turn. Answer it in the chat:\n${escapeTags(instruction)}`;
  const opening =
    "A schedule starts this turn. If the chat needs to hear nothing, answer NO_REPLY.";
  if (senders.length === 0) return `${opening} Its instruction:\n${escapeTags(instruction)}`;
  // A person's scheduled prompt is framed as their message, so it cannot pass for the operator's.
  const [from, user] = [senders.map(({ name }) => name), senders.map(({ id }) => id)].map((it) =>
    it.join(", "),
  );
  return `${opening} What was asked:\n${framed("chat-message", { from, user }, instruction)}`;
}

function* notes({
  turn,
  now,
  policy,
  handle,
  introduce,
  catchUp,
  notes: others,
}: Briefing): Generator<string> {
  yield `It is ${describeTime(now, policy.timeZone)} now. All times are in that zone.`;
  if (introduce) {
    yield `This is a group chat, where you are @${escapeTags(handle)}. ${GROUP_INTRO[activationOf(policy)]}`;
  }
  yield* others;
  if (catchUp?.instruction !== undefined) yield instructionNote(catchUp.instruction, turn);
  if (catchUp && turn.interrupted)
    yield "This turn was interrupted. Continue it from where it stopped, and do not start it over.";
  if (catchUp && turn.steered)
    yield "The later messages came after this turn began. Where they change or withdraw the request, follow them. Answer them too.";
  if (catchUp && turn.sends.length > 0) {
    const sends = turn.sends.map((sent) => framed("chat-message", { by: "you" }, sent));
    yield `The chat has already seen this from you in this turn. Do not repeat it:\n${sends.join("\n")}`;
  }
  if (turn.implicit && !turn.nudged) yield MAY_BE_FOR_OTHERS;
  if (turn.nudged) yield nudge(turn, policy);
  const directive = directiveOf(turn);
  if (directive !== undefined) yield directive;
}

/** The messages that the model is to answer, with their files. */
export interface Messages {
  lines: readonly Line[];
  files: readonly File[];
  timeZone: string;
}

export const composeMessages = (
  { lines, files, timeZone }: Messages,
  context: readonly string[],
): InputBlock[] => [
  ...files.flatMap(fileBlocks),
  ...lines.map((line) => text(frameLine(line, timeZone))),
  text(turnContext(context)),
];

/** The user message of one run: what the session missed, the files, the messages, and turn context. */
export function composeInput(briefing: Briefing): InputBlock[] {
  const { catchUp, lastMessages, resumed, files, policy } = briefing;
  const lines = catchUp?.current ?? [];
  return [
    ...contextBlock(briefing.recalled),
    ...contextBlock([
      ...earlierTalk(lastMessages, HEADINGS.last, policy.timeZone),
      ...earlierTalk(catchUp, resumed ? HEADINGS.missed : HEADINGS.recap, policy.timeZone),
    ]),
    ...composeMessages({ lines, files, timeZone: policy.timeZone }, [...notes(briefing)]),
  ];
}

/** What the `context` option gave, as a paragraph of turn context. */
export const contextNote = (context: string): string =>
  `From the operator's application, for this turn:\n${escapeTags(context.trim())}`;
