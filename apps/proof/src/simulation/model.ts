import type {
  Failure,
  InputBlock,
  LastInput,
  RunEnd,
  RunEvent,
  Runner,
  RunRequest,
  ToolResult,
} from "@turnkeeper/core";
import type { ForgetOnly } from "@turnkeeper/core/adapter";
import type { Random } from "../random.js";
import type { Life } from "./life.js";
import { pay } from "./payments.js";

/** What the model had before it when a run began. */
export interface ModelInput {
  chat: string;
  /** The id of the last message in the model's input. */
  asked: string;
  history: string;
  at: number;
  /** Set where the input came in the middle of a run: the part that was new. */
  steering?: string | undefined;
}

/** A tool call that the bot has confirmed to the model. `text` has the id of the message `asked`. */
export interface Deed {
  chat: string;
  kind: "fact" | "remind" | "task" | "file" | "aside" | "allowed";
  asked: string;
  text: string;
}

export interface Observer {
  onModelInput(input: ModelInput): void;
  onDeed(deed: Deed): void;
  /** A run has reported a cost of one dollar. */
  onCost(): void;
  onPaid(invoice: string): void;
}

export interface Model {
  /** The runner of one life of the bot. The sessions outlive it. */
  runner(life: Life): Runner;
  /** All the text that the stored sessions hold. */
  stored(): string;
}

type Chore = "fact" | "remind" | "task" | "file" | "ask" | "work";
type Act =
  | { send: string; final: boolean }
  | { text: string }
  | { draft: string }
  | { fail: Failure }
  | { chore: Chore }
  | { pay: "carefully" | "carelessly" };

const textOf = (input: readonly InputBlock[]): string =>
  input.map((block) => (block.type === "text" ? block.text : "")).join("\n");

/** The id of the last message in the model's history, and who wrote it. */
function lastMessage(history: string): { asked: string; asker: string | undefined } {
  const asked = history.match(/(?<=said-)\w+/g)?.at(-1) ?? "";
  return { asked, asker: RegExp(`user="(\\w+)"[^>]*>\\nsaid-${asked}`).exec(history)?.[1] };
}

/** Gives the bot its chance to steer, and resolves to what it steered with. */
async function* step(): AsyncGenerator<RunEvent, string> {
  let steering = "";
  const respond = (input: readonly InputBlock[] = []): void => {
    steering = textOf(input);
  };
  yield { type: "step", respond };
  return steering;
}

export async function* call(name: string, input: unknown): AsyncGenerator<RunEvent, ToolResult> {
  let result: ToolResult = { text: "", isError: true };
  const respond = (given: ToolResult): void => {
    result = given;
  };
  yield { type: "tool", name, input, respond };
  return result;
}

const FAILURES: readonly Failure[] = ["auth", "stalled", "crashed", "bad-request"];
/** A turn waits these failures out. */
const OUTAGES: readonly Failure[] = ["overloaded", "rate-limit", "unavailable"];
const CHORES: readonly Chore[] = ["fact", "remind", "task", "file", "ask", "work"];

/**
 * The simulated admin says yes to repeats without end, and a finished call counts as progress. So a
 * model that started its payments over after every crash would keep its turn open for good.
 */
const MOST_PAYING_RUNS = 8;

/** Picks a way to answer. A rerun picks anew but uses the same words, as a real model might. */
function answering(random: Random, asked: string, textIsPrivate: boolean): Act[] {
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
    [{ fail: random.pick(OUTAGES) }],
    [progress, { fail: random.pick(OUTAGES) }],
  ]);
}

/** One run in a session's file. `task` is the scheduled task that the run was working on. */
type StoredRun = LastInput & {
  history: string;
  recalled: string;
  task: string | undefined;
  writtenAt: number;
};

/**
 * A simulated agent CLI. A session stores each run that ends, and half of the runs that are killed.
 * Now and then a session loses its last run, or is lost altogether. `poisonRate` is the share of
 * answers that the platform never accepts, and `recallRate` the share of runs that call `recall`.
 * With `grows`, sessions are large enough to be compacted.
 * `payRate` is the share of messages that ask for payments.
 */
export function createModel(
  random: Random,
  {
    poisonRate,
    recallRate,
    grows,
    payRate = 0.12,
  }: { poisonRate: number; recallRate: number; payRate?: number; grows: boolean },
  observer: Observer,
): Model {
  const sessions = new Map<string, StoredRun[]>();
  const chores = new Map<string, Chore | undefined>();
  const payers = new Map<string, Act[]>();
  const runCounts = new Map<string, number>();
  const dueTimes = new Map<string, number>();
  let sessionCount = 0;

  /** A message has at most one chore, a tool call that most of its runs make before they answer. */
  function behave(asked: string, textIsPrivate: boolean, hasPreview: boolean): Act[] {
    if (!chores.has(asked)) chores.set(asked, random.chance(0.3) ? random.pick(CHORES) : undefined);
    const chore = chores.get(asked);
    // The model starts to write, and then answers with a file alone, so nothing replaces the preview.
    if (chore === "file" && hasPreview && random.chance(0.7))
      return [{ draft: "Let me" }, { chore }, { text: "NO_REPLY" }];
    const acts = random.chance(poisonRate)
      ? [{ send: `poison-${asked}`, final: true }]
      : answering(random, asked, textIsPrivate);
    if (!chore || random.chance(0.2)) return acts;
    const aside = chore === "fact" && !textIsPrivate ? [{ text: `aside-${asked}` }] : [];
    return [...aside, { chore }, ...acts];
  }

  /** Some messages ask for payments, which their runs begin with. */
  function payments(asked: string): Act[] {
    const acts: Act[] = [{ pay: random.pick(["carefully", "carelessly"] as const) }];
    if (!payers.has(asked)) payers.set(asked, random.chance(payRate) ? acts : []);
    const runs = (runCounts.get(asked) ?? 0) + 1;
    runCounts.set(asked, runs);
    return runs <= MOST_PAYING_RUNS ? (payers.get(asked) ?? []) : [];
  }

  /** Sets a schedule. If the bot says that the time has passed, the model picks a later time. */
  async function* schedule(text: string, what: object): AsyncGenerator<RunEvent, ToolResult> {
    for (;;) {
      const due = dueTimes.get(text) ?? Date.now() + random.pick([300, 1500, 5000]);
      dueTimes.set(text, due);
      // A simulation ends long before the second occurrence.
      const every = /[26]$/.test(text) ? "14d" : undefined;
      const result = yield* call("schedule", { at: new Date(due).toISOString(), every, ...what });
      if (!result.text.includes("has passed")) return result;
      dueTimes.delete(text);
    }
  }

  /** Resolves to whether the bot confirmed the chore. */
  async function* perform(
    chore: Chore,
    text: string,
    asker: string | undefined,
    { signal }: RunRequest,
    life: Life,
  ): AsyncGenerator<RunEvent, boolean> {
    if (chore === "work") {
      yield { type: "activity", tool: "Bash", input: { command: "make" } };
      await life.sleep(5500);
      return false;
    }
    if (chore === "ask") {
      let respond = (_: boolean): void => {};
      const allowed = new Promise<boolean>((resolve) => {
        respond = resolve;
        signal?.addEventListener("abort", () => resolve(false));
      });
      yield { type: "permission", tool: "Bash", input: { command: text }, respond };
      return await allowed;
    }
    const file = { text: "", final: false, files: [{ name: text, text }] };
    const result = yield* chore === "fact"
      ? call("remember", { text, for: asker })
      : chore === "file"
        ? call("message", file)
        : schedule(text, { [chore === "remind" ? "post" : "prompt"]: text, for: asker });
    return !result.isError;
  }

  /** The summary keeps nothing, and a kill may come before it is stored or after. */
  async function compact(sessionId: string, request: RunRequest, life: Life): Promise<RunEnd> {
    await request.beforeInput?.();
    await life.sleep(1 + random.below(1500));
    if (request.signal?.aborted) return { type: "end", outcome: "stopped", sessionId };
    const runs = sessions.get(sessionId);
    if (!runs || random.chance(0.1))
      return { type: "end", outcome: "failed", failure: "overloaded", detail: "", sessionId };
    sessions.set(
      sessionId,
      runs.map((stored) => ({ ...stored, history: "" })),
    );
    await life.sleep(random.below(200));
    observer.onCost();
    return { type: "end", outcome: "completed", text: "", sessionId, usage: { costUsd: 1 } };
  }

  async function* run(request: RunRequest, life: Life): AsyncGenerator<RunEvent> {
    await life.gate();
    if (request.sessionId !== undefined && random.chance(0.05)) sessions.delete(request.sessionId);
    const before = request.sessionId === undefined ? [] : sessions.get(request.sessionId);
    if (before === undefined) {
      return yield {
        type: "end",
        outcome: "failed",
        failure: "session-missing",
        detail: "cli-error",
      };
    }
    const sessionId = request.sessionId ?? `s${++sessionCount}`;
    if (request.input === "compact") return yield await compact(sessionId, request, life);
    const input = textOf(request.input);
    let history = `${before.at(-1)?.history ?? ""}\n${input}`;
    const at = Date.now();
    // A late retry restates nothing, so the model goes on with what its session was last asked.
    const isBareRetry = input.includes("has waited") && !input.includes("was interrupted");
    const task = isBareRetry
      ? before.at(-1)?.task
      : /A schedule starts this turn.*?task-(\w+)/s.exec(input)?.[1];
    let recalled = "";
    const keep = (answered: boolean): void => {
      const stored = { at, answered, history, recalled, task, writtenAt: Date.now() };
      sessions.set(sessionId, [...before, stored]);
    };
    const chat = request.conversation.split(":")[2] ?? "";
    let { asked, asker } = lastMessage(history);
    if (task === undefined) observer.onModelInput({ chat, asked, history, at });
    if (random.chance(0.5)) keep(false);

    if (recallRate > 0 && random.chance(recallRate))
      recalled = (yield* call("recall", { query: "said" })).text;

    let text = "";
    const choose = (): Act[] => behave(asked, input.includes("Delivery:"), request.drafts === true);
    let acts: Act[] =
      task === undefined
        ? [...payments(asked), ...choose()]
        : [random.chance(0.2) ? { fail: "overloaded" } : { send: `done-${task}`, final: true }];
    let hasCalledTool = false;
    for (let act = acts.shift(); act; act = acts.shift()) {
      const steering: string = hasCalledTool && request.steering ? yield* step() : "";
      hasCalledTool = steering === "" && ("chore" in act || "send" in act);
      if (steering !== "") {
        // The model drops its plan, and turns to the new message.
        history += `\n${steering}`;
        ({ asked, asker } = lastMessage(history));
        observer.onModelInput({ chat, asked, history, at: Date.now(), steering });
        acts = choose();
        text = "";
        continue;
      }
      await life.sleep(1 + random.below(400));
      if (request.signal?.aborted) return yield { type: "end", outcome: "stopped" };
      if ("fail" in act) {
        const kept = act.fail !== "crashed";
        if (kept) keep(true);
        const failed = { outcome: "failed", failure: act.fail, detail: "cli-error" } as const;
        const resetsAt = act.fail === "rate-limit" ? Date.now() + 8000 : undefined;
        return yield { type: "end", ...failed, resetsAt, sessionId: kept ? sessionId : undefined };
      }
      if ("pay" in act) {
        const isCareful = act.pay === "carefully";
        const told = isBareRetry ? history : input;
        yield* pay(
          { life, signal: request.signal, input: told, isCareful, onPaid: observer.onPaid },
          asked,
        );
        continue;
      }
      if ("draft" in act) {
        yield { type: "draft", text: act.draft };
        await life.sleep(4000);
        continue;
      }
      if ("chore" in act) {
        const { chore } = act;
        const deed = { chat, asked, text: `${chore}-${asked}` };
        if (!(yield* perform(chore, deed.text, asker, request, life)) || chore === "work") continue;
        await life.gate();
        history += `\n${deed.text}`;
        observer.onDeed({ ...deed, kind: chore === "ask" ? "allowed" : chore });
        if (text !== "") observer.onDeed({ ...deed, kind: "aside", text });
        continue;
      }
      text = "text" in act ? act.text : "";
      history += `\n${"text" in act ? act.text : act.send}`;
      if ("send" in act) {
        yield* call("message", { text: act.send, final: act.final });
        continue;
      }
      for (const length of request.drafts ? [4, 8] : []) {
        yield { type: "draft", text: text.slice(0, length) };
        await life.sleep(random.pick([10, 4000]));
      }
      yield { type: "text", text };
    }
    await life.gate();
    keep(true);
    observer.onCost();
    const usage = { costUsd: 1, contextTokens: grows ? 13_000 + 4000 * before.length : undefined };
    yield { type: "end", outcome: "completed", text, sessionId, usage };
  }

  /** Only chat `a` is ever erased, and only that chat has sessions in the seeds that erase. */
  async function forget({ from = 0, before }: ForgetOnly = { before: Infinity }): Promise<void> {
    for (const [id, runs] of sessions)
      if ((runs[0]?.at ?? 0) < before && (runs.at(-1)?.writtenAt ?? 0) >= from) sessions.delete(id);
  }

  const runner = (life: Life): Runner => ({
    provider: "sim",
    account: "default",
    start: async () => {},
    run: (request) => run(request, life),
    async lastInput(sessionId: string): Promise<LastInput | undefined> {
      await life.gate();
      const runs = sessions.get(sessionId) ?? [];
      if (runs.length > 1 && random.chance(0.15)) runs.pop();
      const last = runs.at(-1);
      return last && { at: last.at, answered: last.answered };
    },
    forget: (_, only) => life.gate().then(() => forget(only)),
    close: async () => {},
  });
  return { runner, stored: () => JSON.stringify([...sessions.values()]) };
}
