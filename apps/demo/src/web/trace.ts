import type { KnownEntry } from "@turnkeeper/core";
import type { Trouble } from "../stack/stack.js";
import type { TraceLine, TraceTurn } from "./view.js";

const MEANINGS: Readonly<Record<string, string>> = {
  "first-turn": "this is its first turn",
  "session-missing": "the old one is lost, so the journal supplies a recap",
  unbound: "no earlier run left one",
  "private-final": "the answer was private text, so the model is asked to send it",
  "no-answer": "the model gave no answer",
  "tool-only": "answer with the message tool",
  "room-event": "stay silent by default",
  tool: "from the message tool",
  text: "from the model's text",
  approval: "a question with buttons",
  post: "with no call to the model",
  notice: "a notice from the bot",
};

export const toolName = (tool: string): string => tool.replace(/^mcp__[a-z]+__/, "");
const explain = (reason: string): string => MEANINGS[reason] ?? reason;
export const line = (
  label: string,
  text: string,
  tone: TraceLine["tone"] = "plain",
): TraceLine => ({
  label,
  text,
  tone,
});

function describe(entry: KnownEntry, journal: readonly KnownEntry[]): TraceLine[] {
  switch (entry.type) {
    case "run-started": {
      const { sessionId, fresh = "", directive } = entry;
      const session = sessionId
        ? line("resumed", `session ${sessionId.slice(0, 8)}: same account`)
        : line("fresh", `new session: ${explain(fresh)}`);
      return directive ? [session, line("directive", explain(directive))] : [session];
    }
    case "run-ended":
      return entry.failure ? [line("failed", `the run ended with ${entry.failure}`, "warn")] : [];
    case "session-dropped":
      return [line("dropped", `the CLI cannot resume: ${entry.reason}`, "warn")];
    case "nudged":
      return [line("nudge", explain(entry.reason), "warn")];
    case "send-deferred": {
      const risk = entry.mayDouble ? ", which may show twice" : "";
      return [
        line("send", `retry in ${entry.until - entry.at} ms${risk}: ${entry.reason}`, "warn"),
      ];
    }
    case "part-ended": {
      if (entry.outcome !== "sent")
        return [line("send", `${entry.outcome}: ${entry.reason}`, "trouble")];
      const reply = journal.find(({ seq }) => seq === entry.reply);
      const source = reply?.type === "reply" ? `, ${explain(reply.source)}` : "";
      return [line("send", `delivered${source}`, "good")];
    }
    case "scheduled":
      return [
        line("schedule", `journalled, due in ${Math.round((entry.dueAt - entry.at) / 1000)} s`),
      ];
    case "schedule-fired":
      return [line("schedule", "it is due", "good")];
    case "fact-kept":
      return [line("fact", "journalled, for all later sessions", "good")];
    case "pressed":
      return [line("answer", `${entry.by.name} answered the question`)];
    case "call-ended":
      return entry.outcome === "done"
        ? [line("call", `${toolName(entry.tool)}: done, and journalled`, "good")]
        : [line("call", `${toolName(entry.tool)}: ${entry.outcome}`, "warn")];
    case "steered":
      return [line("steered", "a new message joins this turn", "good")];
    case "recalled":
      return [line("recall", "old lines that match", "good")];
    case "session-compacted":
      return entry.unconfirmed ? [] : [line("compact", "a summary replaces the session", "warn")];
    case "session-ended":
      return [line("ended", `the session ends (${entry.reason})`)];
    case "hook-ran":
      return entry.failed
        ? [line("memory", "not written yet; it will be retried", "trouble")]
        : [line("memory", `the ${entry.hook} hook ran`, "good")];
    default:
      return [];
  }
}

/** A conversation's journal in words, turn by turn, with the demo's troubles where they struck. */
export function traceOf(journal: readonly KnownEntry[], troubles: readonly Trouble[]): TraceTurn[] {
  const trace: TraceTurn[] = [];
  const waiting = [...troubles];
  let turns = 0;
  let isOpen = false;

  function addTroubles(before: number): void {
    const due = waiting.splice(0, waiting.filter(({ at }) => at < before).length);
    const lines = due.map(({ text }) => line("trouble", text, "trouble"));
    if (isOpen) trace.at(-1)?.lines.push(...lines);
    else if (lines.length > 0) trace.push({ title: "Between turns", about: "", lines });
  }

  for (const entry of journal) {
    addTroubles(entry.at);
    if (entry.type === "turn-started") {
      const texts = journal.flatMap((request) =>
        request.type === "message" && entry.requests.includes(request.seq)
          ? request.message.text.replace(/^@\S+ /, "")
          : [],
      );
      turns += 1;
      isOpen = true;
      trace.push({ title: `Turn ${turns}`, about: texts.join(" · "), lines: [] });
    } else if (entry.type === "turn-ended") isOpen = false;
    else if (entry.type === "schedule-fired" && !isOpen)
      trace.push({ title: "Reminder", about: "", lines: describe(entry, journal) });
    else if (entry.type === "command" && !isOpen)
      trace.push({ title: "Command", about: `/${entry.command.name}`, lines: [] });
    else trace.at(-1)?.lines.push(...describe(entry, journal));
  }
  addTroubles(Number.POSITIVE_INFINITY);
  return trace;
}
