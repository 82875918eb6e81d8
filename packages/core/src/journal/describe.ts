import type { Report } from "../ports/report.js";
import type { NewEntry } from "./entries.js";

type Line = Pick<Report, "level" | "message" | "detail">;

const line = (level: Report["level"], message: string, detail: Report["detail"] = {}): Line => ({
  level,
  message,
  detail,
});
const reset = (provider: string, reason: string): string =>
  `cli session reset: provider=${provider} reason=${reason}`;

function describe(entry: NewEntry, provider: string): Line | undefined {
  switch (entry.type) {
    case "message":
      return line("debug", `message recorded: wants=${entry.wants}`, {
        id: entry.message.id,
        wants: entry.wants,
      });
    case "command":
      return line("info", `command: /${entry.command.name}`, {
        command: entry.command.name,
        sender: entry.sender.id,
      });
    case "handled":
      return entry.reason === "flood-notice"
        ? line("warn", "a sender is over limits.turnsPerMinute")
        : undefined;
    case "turn-started": {
      const { kind, mode, requests } = entry;
      return line("debug", `turn started: ${kind}, ${mode}`, {
        kind,
        mode,
        requests: requests.length,
      });
    }
    case "run-started": {
      const { sessionId, fresh, directive, machine } = entry;
      const detail = { sessionId, fresh, directive, machine };
      if (fresh === "auth-profile") return line("info", reset(provider, fresh), detail);
      const session =
        sessionId === undefined ? `new session (${fresh})` : `resumed session ${sessionId}`;
      return line("debug", `${session}; directive: ${directive ?? "none"}`, detail);
    }
    case "run-ended": {
      const { outcome, failure, bound, usage } = entry;
      const detail = { outcome, failure, sessionId: bound?.sessionId, costUsd: usage?.costUsd };
      return line("debug", failure ? `run failed: ${failure}` : `run ${outcome}`, detail);
    }
    case "session-dropped":
      return line("warn", reset(provider, entry.reason), { reason: entry.reason });
    case "nudged":
      return line("info", `nudged: ${entry.reason}`, { reason: entry.reason });
    case "approval-asked":
      return line("info", `asked for approval of ${entry.tool}`, { tool: entry.tool });
    case "pressed":
      return line("info", `${entry.allow ? "allowed" : "denied"} by ${entry.by.id}`, {
        by: entry.by.id,
      });
    case "approval-settled": {
      const { allowed, reason } = entry;
      return line("info", `tool call ${allowed ? "allowed" : "denied"}: ${reason}`, {
        allowed,
        reason,
      });
    }
    case "turn-ended":
      return line("info", `turn ended: ${entry.reason}`, { reason: entry.reason });
    case "reply":
      return line("debug", `reply recorded: ${entry.source}`, { source: entry.source });
    case "send-deferred": {
      const { reply, reason, mayDouble = false, until } = entry;
      const risk = mayDouble ? ", a possible duplicate" : "";
      return line("warn", `reply ${reply} will be sent again${risk}: ${reason}`, {
        reply,
        mayDouble,
        until,
      });
    }
    case "part-ended": {
      const { reply, part, outcome, reason } = entry;
      const what = `reply ${reply}, part ${part + 1}: ${outcome}`;
      const detail = { reply, part, outcome };
      return outcome === "sent"
        ? line("debug", what, detail)
        : line("error", `${what}: ${reason}`, detail);
    }
    case "reply-ended":
      return line("debug", `reply ${entry.reply} has left the outbox`, { reply: entry.reply });
    case "session-ended":
      return line("info", `session ended: ${entry.reason}`, { reason: entry.reason });
    case "hook-ran": {
      const { hook, failed } = entry;
      if (!failed) return line("debug", `hook ${hook} ran`, { hook, failed: false });
      return line("error", `hook ${hook} failed and will be retried: ${failed.reason}`, {
        hook,
        failed: true,
      });
    }
    default:
      return undefined;
  }
}

/** An entry for the log, without anything that was said. */
export function describeEntry(
  entry: NewEntry,
  conversation: string,
  provider: string,
): Report | undefined {
  const described = describe(entry, provider);
  return described && { ...described, event: entry.type, conversation };
}
