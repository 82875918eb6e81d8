import type { Part } from "../../ports/channel.js";
import { splitText } from "../../text/split.js";
import { isSpeech, isTemporary, type OutboxEntry, type OutFile } from "./entries.js";
import type { Situation } from "./needs.js";
import { isData } from "./replies.js";
import type { Outgoing } from "./state.js";

export type Rendering = { parts: Part[] } & Omit<NonNullable<Outgoing["rendering"]>, "parts">;

/** No platform takes more characters in one part, so text beyond that need not be rendered. */
const MOST_CHARS_A_PART = 10_000;
/** Every platform takes this many characters in one part. */
const PLAIN_CHARS = 1900;

const plainParts = (text: string): Part[] =>
  splitText(text, PLAIN_CHARS)
    .map(({ start, end }) => ({ text: text.slice(start, end) }))
    .filter(({ text }) => text.trim() !== "");

/** UTF-8 takes at most three bytes for each unit of a string. */
export const fitsInFile = (
  text: string,
  { maxFileBytes = 0 }: Pick<Situation, "maxFileBytes">,
): boolean => 3 * text.length <= maxFileBytes;

export function renderAnew(reply: Outgoing, situation: Situation): Rendering {
  if (reply.file) return { parts: [{ text: "" }] };
  const { policy, render } = situation;
  const most = isTemporary(reply) ? 1 : policy.limits.parts;
  const text = reply.text.slice(0, most * MOST_CHARS_A_PART);
  const keepsCrashing = (reply.renderings?.length ?? 0) >= policy.limits.attempts;
  const rendered = keepsCrashing ? undefined : render(text);
  const parts = (rendered ?? plainParts(text)).slice(0, most + 1);
  const plain = rendered ? undefined : true;
  const isWhole = parts.length <= most && text === reply.text;
  const isLong = !isWhole || parts.length > policy.limits.partsBeforeFile;
  const mayBeFile = isSpeech(reply) || isData(reply);
  if (isLong && mayBeFile && reply.part === 0 && fitsInFile(reply.text, situation))
    return { parts: [...parts.slice(0, 1), { text: "" }], plain, asFile: true };
  if (isWhole) return { parts, plain };
  const kept = parts.slice(0, most);
  if (isTemporary(reply)) return { parts: kept, plain };
  const notice = policy.notices.cut;
  const ending = (rendered && render(notice)) ?? plainParts(notice);
  return { parts: [...kept, ...ending], plain, cutAfter: kept.length };
}

export const renderedEntry = (
  { seq }: Outgoing,
  { parts, ...rest }: Rendering,
  at: number,
): OutboxEntry => ({
  type: "rendered",
  at,
  reply: seq,
  parts: parts.map((it) => ({ ...it })),
  ...rest,
});

export const renderingOf = (reply: Outgoing, situation: Situation): Rendering =>
  reply.rendering ?? renderAnew(reply, situation);

/** A freshly rendered part can hold what JSON cannot, so it is preferred to an equal journalled one. */
export function partToSend(
  reply: Outgoing,
  rendering: Rendering,
  { policy, render }: Situation,
): Part | undefined {
  const part = rendering.parts[reply.part];
  if (!reply.rendering || rendering.plain) return part;
  const live = render(reply.text.slice(0, policy.limits.parts * MOST_CHARS_A_PART))?.[reply.part];
  return live?.text === part?.text ? live : part;
}

export const fileToSend = (reply: Outgoing, { parts, asFile }: Rendering): OutFile | undefined =>
  asFile && reply.part === parts.length - 1
    ? { name: isData(reply) ? "data.md" : "answer.md", text: reply.text }
    : reply.file;
