// The scripted model. It keeps no state, so it can quote only what the bot has put in its request.

import { MESSAGE_TOOL_ONLY_DELIVERY_HINT } from "@turnkeeper/core";
import type { ModelBlock, ModelReply, ModelRequest } from "@turnkeeper/testkit";
import { callFor, reportOn } from "./errands.js";
import { type Item, isMessage, isNudge, itemsOf, type Source } from "./request.js";

export const THINKING = "Let me look through my request.";
export const PRIVATELY = "Note to self:";
const SUMMARY = "A script cannot summarise, so this summary keeps nothing.";

/** A post quotes this many of the session's lines. The page shows all of them beside the chat. */
const MOST_QUOTED = 12;
const MARKS: Partial<Record<Source, string>> = { old: " (an old line)", fact: " (a kept fact)" };

type Line = Extract<Item, { type: "line" }>;

const textsOf = (items: readonly Item[]): string[] => [
  ...new Set(items.filter(isMessage).map(({ text }) => text)),
];

/** Ada's lines. One that the request holds twice counts where it came last. */
function linesOfAda(items: readonly Item[]): Line[] {
  const lines = items.filter((item) => item.type === "line").filter(({ from }) => from === "Ada");
  return lines.filter((line) => line === lines.findLast(({ text }) => text === line.text));
}

function quotation(items: readonly Item[]): string {
  const lines = linesOfAda(items);
  const shown = lines.filter(({ source }, at) => MARKS[source] || at >= lines.length - MOST_QUOTED);
  const more = lines.length - shown.length;
  return [
    "I am a script. My request holds:",
    ...(more > 0 ? [`• ${more} earlier, which the request pane shows`] : []),
    ...shown.map(({ source, text }) => `• “${text}”${MARKS[source] ?? ""}`),
  ].join("\n");
}

/** The part of the request that belongs to the turn under way, without the turn's own answer. */
function currentTurn(items: readonly Item[]): Item[] {
  const isEnd = ({ type }: Item): boolean => type === "answer" || type === "stop";
  const start = items.slice(0, items.findLastIndex(isMessage) + 1).findLastIndex(isEnd) + 1;
  const turn = items.slice(start);
  return turn.some(isEnd) ? turn.slice(0, turn.findIndex(isEnd)) : turn;
}

/**
 * The calls for every message that has come since the script last called. After a crash the script
 * is careless on purpose, and makes all of the turn's calls again.
 */
function dueCalls(turn: readonly Item[], items: readonly Item[]): ModelBlock[] {
  const unseen = turn.slice(turn.findLastIndex(({ type }) => type === "call") + 1);
  const wasCutOff = unseen.some(({ type }) => type === "interruption");
  const told = linesOfAda(items).flatMap(({ text }) => (callFor(text) ? [] : text));
  return textsOf(wasCutOff ? turn : unseen).flatMap((text) => callFor(text, told) ?? []);
}

function answerTo(turn: readonly Item[], items: readonly Item[]): string {
  const run = turn.slice(turn.findLastIndex(({ type }) => type === "interruption") + 1);
  const reports = run.flatMap((it) => (it.type === "result" ? reportOn(it.tool, it.text) : []));
  const hasOwnWords = reports.length === 0 || textsOf(turn).some((text) => !callFor(text));
  return [...new Set(reports), ...(hasOwnWords ? [quotation(items)] : [])].join("\n");
}

/** The script's reply. It uses the message tool only when the request tells it to. */
export function reply(request: ModelRequest, { ignoresDirective = false } = {}): ModelReply {
  if (request.compacting) return `<summary>${SUMMARY}</summary>`;
  const items = itemsOf(request);
  const turn = currentTurn(items);
  const calls = dueCalls(turn, items);
  if (calls.length > 0) return [{ thinking: THINKING }, ...calls];

  const answer = answerTo(turn, items);
  const hasCalled = turn.some(({ type }) => type === "call") && !isNudge(request);
  const directions = hasCalled ? request.history : request.input;
  const isDirected = directions.includes(MESSAGE_TOOL_ONLY_DELIVERY_HINT);
  if (isDirected && ignoresDirective) return `${PRIVATELY} ${answer}`;
  const written = [{ thinking: THINKING }, { text: answer }];
  return isDirected || isNudge(request) ? [...written, { send: answer, final: true }] : written;
}
