// Writes an export's items as Markdown or as JSON. Every text that is not Turnkeeper's own is code
// in the Markdown, so no renderer and no reader of the plain file can take it for a part of the record.

import { codeSpan, spellOut } from "../../text/quote.js";
import { formatTime } from "../../time.js";
import type { ExportedApproval, ExportedCall, ExportedPerson, ExportItem } from "./items.js";

export interface ExportHead {
  conversation: string;
  timeZone: string;
}

/** Emoji and several scripts need the two joiners, which neither hide nor reorder any text. */
const BETWEEN_JOINERS = /[^\u200c\u200d]+/g;

/** An indented block has no closing mark that the text could forge. */
const block = (text: string): string =>
  text.replace(BETWEEN_JOINERS, spellOut).replace(/^/gm, "    ");

function nameOf({ id, name }: ExportedPerson): string {
  if (id === undefined) return name ? codeSpan(name) : "Somebody";
  return name ? `${codeSpan(name)} (id ${codeSpan(id)})` : `id ${codeSpan(id)}`;
}

function verdictOf({ allowed, by, reason }: ExportedApproval): string {
  if (allowed === undefined) return "The chat was asked, and had not answered.";
  const verdict = allowed ? "Approved" : "Denied";
  return by ? `${verdict} by ${nameOf(by)}.` : `${verdict} without an answer (${reason}).`;
}

const OUTCOMES: Readonly<Record<ExportedCall["outcome"], string>> = {
  done: "done",
  failed: "failed",
  denied: "not run",
  unknown: "unknown, so it may have taken effect",
  open: "none yet",
};

function callParagraphs(call: ExportedCall): string[] {
  const { askedBy, approvals, input, outcome, result, durationMs } = call;
  const asked = `Asked for by ${askedBy.map(nameOf).join(" and ") || "a program or a setting"}.`;
  const verdicts = approvals.length > 0 ? approvals.map(verdictOf) : ["No approval was asked for."];
  const took = durationMs === undefined ? "" : `, after ${Math.round(durationMs)} ms`;
  return [
    [asked, ...verdicts].join(" "),
    input === undefined ? "Its input and its result have been erased." : block(input),
    `Outcome: ${OUTCOMES[outcome]}${took}.`,
    ...(result === undefined ? [] : [block(result)]),
  ];
}

function paragraphsOf(item: ExportItem, timeZone: string): string[] {
  const time = formatTime(item.at, timeZone);
  const marks = ["edited", "imported"].filter((mark) => mark in item);
  const heading = (title: string): string => `## ${time} · ${[title, ...marks].join(", ")}`;
  switch (item.type) {
    case "message":
    case "command":
      return [heading(nameOf(item.from)), block(item.text)];
    case "transcript":
      return [heading(`${nameOf(item.from)}, in a voice note`), block(item.text)];
    case "prompt":
      return [
        heading("Prompt"),
        block(item.text),
        ...(item.data ? ["With this data:", block(item.data)] : []),
      ];
    case "data":
      return [heading("Outside data"), block(item.text)];
    case "reply":
      return [heading("Bot"), block(item.text)];
    case "call": {
      const title = `Call of ${codeSpan(item.tool)}${item.subagent ? ", by a subagent" : ""}`;
      return [heading(title), ...callParagraphs(item)];
    }
    case "turn-ended": {
      const cost = item.costUsd === undefined ? "not known" : `USD ${item.costUsd.toFixed(4)}`;
      return [`*The turn ended at ${time} (${item.reason}). Cost: ${cost}.*`];
    }
    case "session-ended":
      return [`*The session ended at ${time} (${item.reason}).*`];
  }
}

export async function* asMarkdown(
  { conversation, timeZone }: ExportHead,
  items: AsyncIterable<ExportItem>,
): AsyncGenerator<string> {
  yield `# Conversation ${codeSpan(conversation)}\n\nTimes are in ${codeSpan(timeZone)}.\n`;
  for await (const item of items) yield `\n${paragraphsOf(item, timeZone).join("\n\n")}\n`;
}

/** One JSON document, with an item on each line. Characters that a terminal would obey are escaped. */
export async function* asJson(
  { conversation, timeZone }: ExportHead,
  items: AsyncIterable<ExportItem>,
): AsyncGenerator<string> {
  const json = (value: unknown): string => spellOut(JSON.stringify(value));
  yield `{"conversation":${json(conversation)},"timeZone":${json(timeZone)},"items":[`;
  let separator = "\n";
  for await (const item of items) {
    yield separator + json(item);
    separator = ",\n";
  }
  yield "\n]}\n";
}
