import type { Failure, RunEvent, Runner, RunRequest } from "@turnkeeper/core";
import type { Random } from "../random.js";
import type { Life } from "./life.js";

/** What the model had before it when a run began. */
export interface Sight {
  chat: string;
  /** The last message that it was asked about. */
  asked: string;
  history: string;
}

type Act = { send: string; final: boolean } | { text: string } | { fail: Failure };

const FAILURES: readonly Failure[] = ["auth", "rate-limit", "stalled", "crashed", "bad-request"];

/** A rerun picks anew but uses the same words, as a model that repeats itself would. */
function behave(random: Random, asked: string, textIsPrivate: boolean): Act[] {
  const answer = random.chance(0.3)
    ? `answer-${asked} | more-${asked}`
    : `answer-${asked} | end-${asked}`;
  const progress: Act = {
    send: random.pick([`working on-${asked}`, `working  on-${asked}\n`]),
    final: false,
  };
  const written: Act = { text: textIsPrivate ? `private-${asked}` : answer };
  return random.pick<Act[]>([
    [written],
    [written],
    [{ send: answer, final: true }],
    [progress, { send: answer, final: true }],
    [progress, written],
    [progress, progress, { text: `working on-${asked}` }],
    [written, { text: "" }],
    [{ text: random.pick(["NO_REPLY", "**NO_REPLY**", ""]) }],
    [{ send: "NO_REPLY", final: true }],
    [{ fail: random.pick(FAILURES) }],
    [progress, { fail: random.pick(FAILURES) }],
  ]);
}

/** A CLI whose sessions keep a run when it ends, may or may not when it is killed, and get lost. */
export function createModel(
  random: Random,
  onSight: (sight: Sight) => void,
): (life: Life) => Runner {
  const sessions = new Map<string, string>();
  let sessionCount = 0;

  async function* run(request: RunRequest, life: Life): AsyncGenerator<RunEvent> {
    await life.gate();
    if (request.sessionId !== undefined && random.chance(0.05)) sessions.delete(request.sessionId);
    const before = request.sessionId === undefined ? "" : sessions.get(request.sessionId);
    if (before === undefined || request.input === "compact") {
      return yield {
        type: "end",
        outcome: "failed",
        failure: "session-missing",
        detail: "cli-error",
      };
    }
    const sessionId = request.sessionId ?? `s${++sessionCount}`;
    const input = request.input
      .map((block) => (block.type === "text" ? block.text : ""))
      .join("\n");
    let history = `${before}\n${input}`;
    const asked = history.match(/(?<=said-)\w+/g)?.at(-1) ?? "";
    onSight({ chat: request.conversation.split(":")[2] ?? "", asked, history });
    if (random.chance(0.5)) sessions.set(sessionId, history);

    let text = "";
    for (const act of behave(random, asked, input.includes("Delivery:"))) {
      await life.sleep(random.below(400));
      if (request.signal?.aborted) return yield { type: "end", outcome: "stopped" };
      if ("fail" in act) {
        const kept = act.fail !== "crashed";
        if (kept) sessions.set(sessionId, history);
        const failed = { outcome: "failed", failure: act.fail, detail: "cli-error" } as const;
        return yield { type: "end", ...failed, sessionId: kept ? sessionId : undefined };
      }
      text = "text" in act ? act.text : "";
      history += `\n${"text" in act ? act.text : act.send}`;
      if ("send" in act) {
        yield {
          type: "tool",
          name: "message",
          input: { text: act.send, final: act.final },
          respond: () => {},
        };
        continue;
      }
      for (const length of request.drafts ? [4, 8] : []) {
        yield { type: "draft", text: text.slice(0, length) };
        await life.sleep(random.pick([10, 4000]));
      }
      yield { type: "text", text };
    }
    sessions.set(sessionId, history);
    yield { type: "end", outcome: "completed", text, sessionId };
  }

  return (life) => ({
    provider: "sim",
    account: "default",
    start: async () => {},
    run: (request) => run(request, life),
    forget: async () => {},
    close: async () => {},
  });
}
