import { MESSAGE_TOOL_ONLY_DELIVERY_HINT } from "@turnkeeper/core";
import type { ModelBlock, ModelReply, ModelRequest } from "@turnkeeper/testkit";
import { errandIn } from "./errands.js";
import { bestMatches, isQuestion, keywords, relatedWords, sentences } from "./match.js";

// The scripted model keeps no state. It knows what is in the request, and the time.

export const THINKING = "Let me look through my history.";
export const PRIVATELY = "Note to self:";

const PERSON = /<chat-message from="[^>]*>\n([\s\S]*?)\n<\/chat-message>/g;
const FACT = /<chat-message fact="[^>]*>\n([\s\S]*?)\n<\/chat-message>/g;
const RECALL = "mcp__chat__recall";
const CALL = /^(mcp__chat__\w+|AskUserQuestion) \{/m;
const GREETING = /^(hi|hello|hey|thanks|thank you|ok|okay)( there)?\W*$/i;
const MOST_MATCHES = 3;
const MOST_SHOWN = 20;

const textsIn = (text: string, frame: RegExp): string[] =>
  [...text.matchAll(frame)].map(([, inner = ""]) => inner.replace(/^@\S+ /, ""));

const toolIn = (text: string | undefined): string | undefined => CALL.exec(text ?? "")?.[1];

/** The user's side of the request, without what `recall` found. */
const promptsOf = ({ messages }: ModelRequest): string =>
  messages
    .filter(({ role }, index) => role === "user" && toolIn(messages[index - 1]?.text) !== RECALL)
    .map(({ text }) => text)
    .join("\n");

/** What people said in the request, oldest first, without their mention of the bot. */
export const heard = (request: ModelRequest): string[] => textsIn(promptsOf(request), PERSON);

export const isNudge = ({ input }: ModelRequest): boolean =>
  input.includes("Your answer has not reached the chat.");

/**
 * The name of the tool whose result is in the request, unless the request also has a new message.
 */
const answeredTool = ({ input, messages, toolResults }: ModelRequest): string | undefined =>
  toolResults.length > 0 && textsIn(input, PERSON).length === 0
    ? toolIn(messages.findLast(({ role }) => role === "assistant")?.text)
    : undefined;

function statementsIn(texts: readonly string[]): string[] {
  const all = texts.filter((text) => !errandIn(text)).flatMap(sentences);
  return [...new Set(all.filter((text) => text && !isQuestion(text) && !GREETING.test(text)))];
}

/**
 * When nothing matches, the script lists what it was given, to show that the bot forgot nothing.
 */
function showAll(told: readonly string[]): string {
  if (told.length === 0)
    return "I am a script that quotes you, and my request holds only what you asked. Tell me something, then ask about it.";
  const lines = told.slice(-MOST_SHOWN).map((text) => `• “${text}”`);
  const more = told.length > MOST_SHOWN ? [`…and ${told.length - MOST_SHOWN} before those.`] : [];
  return ["A script cannot work that out, but my request holds:", ...lines, ...more].join("\n");
}

function afterTool(tool: string | undefined, result: string): string | undefined {
  if (tool === "mcp__chat__schedule")
    return result.startsWith("Scheduled") ? "I will remind you, even after a crash." : result;
  if (tool === "mcp__chat__remember")
    return result.startsWith("Kept") ? "Kept, for later sessions too. See /memory." : result;
  if (tool !== "AskUserQuestion") return undefined;
  const [, chosen] = /"="(?:@\S+ )?(.*?)"(?:\.|$)/s.exec(result) ?? [];
  return chosen ? `You chose ${chosen}.` : "The question went unanswered.";
}

/** Words for the chat, or a call of a tool. */
function answerTo(request: ModelRequest): string | ModelBlock {
  const tool = answeredTool(request);
  const result = request.toolResults.join("\n");
  const done = afterTool(tool, result);
  if (done) return done;

  const said = heard(request);
  const latest = said.at(-1) ?? "";
  const recalled = tool === RECALL ? textsIn(result, PERSON) : [];
  const told = statementsIn([...recalled, ...textsIn(promptsOf(request), FACT), ...said]);
  const errand = errandIn(latest, told);
  if (errand) return errand;
  if (GREETING.test(latest)) return "Hello! Tell me something, then ask about it.";
  const question = sentences(latest).filter(isQuestion).join(" ");
  if (!question) return "Noted.";

  const matches = bestMatches(question, told).slice(-MOST_MATCHES);
  if (matches.length > 0) return `You told me: ${matches.map((text) => `“${text}”`).join(" ")}`;
  if (tool === RECALL || isNudge(request)) return showAll(told);
  // Searching for the speaker's name also finds lines that share no word with the question.
  const query = ["Ada", ...keywords(question), ...relatedWords(question)].join(" ");
  return { tool: RECALL, input: { query } };
}

/** The scripted model's reply. It uses the message tool only when the request tells it to. */
export function reply(request: ModelRequest, { ignoresDirective = false } = {}): ModelReply {
  if (request.compacting) {
    const frames = [PERSON, FACT].flatMap((frame) => promptsOf(request).match(frame) ?? []);
    return `<summary>${frames.join("\n")}</summary>`;
  }
  const answer = answerTo(request);
  if (typeof answer !== "string") return [{ thinking: THINKING }, answer];
  const directions = answeredTool(request) && !isNudge(request) ? request.history : request.input;
  const isDirected = directions.includes(MESSAGE_TOOL_ONLY_DELIVERY_HINT);
  if (isDirected && ignoresDirective) return `${PRIVATELY} ${answer}`;
  const written = [{ thinking: THINKING }, { text: answer }];
  return isDirected || isNudge(request) ? [...written, { send: answer, final: true }] : written;
}
