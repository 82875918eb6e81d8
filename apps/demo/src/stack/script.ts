import { MESSAGE_TOOL_ONLY_DELIVERY_HINT } from "@turnkeeper/core";
import type { ModelReply, ModelRequest } from "@turnkeeper/testkit";

// The scripted model keeps no state. It knows what is in the request, and nothing else.

export const THINKING = "Let me look through my history.";
export const PRIVATELY = "Note to self:";

const PERSON = /<chat-message from="[^>]*>\n([\s\S]*?)\n<\/chat-message>/g;
const QUESTION = /\?\s*$|^(what|who|where|when|which|why|how)\b/i;
const FILLER = new Set(
  "and are called can did does for have how name named that the this was what when where which who why you your".split(
    " ",
  ),
);

const keywords = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu) ?? []).filter((word) => !FILLER.has(word));

function framesOf({ messages }: ModelRequest): RegExpExecArray[] {
  return messages.flatMap(({ role, text }) => (role === "user" ? [...text.matchAll(PERSON)] : []));
}

/** What people said in the request, oldest first, without their mention of the bot. */
export const heard = (request: ModelRequest): string[] =>
  framesOf(request).map(([, text = ""]) => text.replace(/^@\S+ /, ""));

export const isNudge = ({ input }: ModelRequest): boolean =>
  input.includes("Your answer has not reached the chat.");

function answerTo(request: ModelRequest): string {
  const said = heard(request);
  const latest = said.pop() ?? "";
  if (!QUESTION.test(latest)) return "Noted.";
  const wanted = new Set(keywords(latest));
  const score = (text: string): number => keywords(text).filter((word) => wanted.has(word)).length;
  const best = said
    .flatMap((text) => text.split(/(?<=[.!?])\s+/))
    .filter((text) => !QUESTION.test(text) && score(text) > 0)
    .toSorted((a, b) => score(a) - score(b))
    .at(-1);
  return best === undefined ? "Nothing in my history says." : `You told me: “${best}”`;
}

/** Thinks and writes. It calls the message tool only when the request tells it to. */
export function reply(request: ModelRequest, { ignoresDirective = false } = {}): ModelReply {
  if (request.compacting) {
    const frames = framesOf(request).map(([frame]) => frame);
    return `<summary>${frames.join("\n")}</summary>`;
  }
  const answer = answerTo(request);
  const isDirected = request.input.includes(MESSAGE_TOOL_ONLY_DELIVERY_HINT);
  if (isDirected && ignoresDirective) return `${PRIVATELY} ${answer}`;
  const written = [{ thinking: THINKING }, { text: answer }];
  return isDirected || isNudge(request) ? [...written, { send: answer, final: true }] : written;
}
