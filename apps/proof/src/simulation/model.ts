import type { InputBlock, LastInput, RunEnd, RunEvent, Runner, RunRequest } from "@turnkeeper/core";
import type { Random } from "../random.js";
import { type Act, createBehaviour, type Rates } from "./behaviour.js";
import { call, createChores } from "./chores.js";
import type { Life } from "./life.js";
import { pay } from "./payments.js";
import { createSessions } from "./sessions.js";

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

export interface Traits extends Rates {
  /** The share of runs that call `recall`. */
  recallRate: number;
  /** Whether sessions become large enough to be compacted. */
  grows: boolean;
}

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

/** A simulated agent CLI. A session stores each run that ends, and half of the runs that are killed. */
export function createModel(
  random: Random,
  { recallRate, grows, ...rates }: Traits,
  observer: Observer,
): Model {
  const sessions = createSessions(random);
  const { behave, payments } = createBehaviour(random, rates);
  const { perform } = createChores(random);

  /** The summary keeps nothing, and a kill may come before it is stored or after. */
  async function compact(sessionId: string, request: RunRequest, life: Life): Promise<RunEnd> {
    await request.beforeInput?.();
    await life.sleep(1 + random.below(1500));
    if (request.signal?.aborted) return { type: "end", outcome: "stopped", sessionId };
    const runs = sessions.runs.get(sessionId);
    if (!runs || random.chance(0.1))
      return { type: "end", outcome: "failed", failure: "overloaded", detail: "", sessionId };
    sessions.runs.set(
      sessionId,
      runs.map((stored) => ({ ...stored, history: "" })),
    );
    await life.sleep(random.below(200));
    observer.onCost();
    return { type: "end", outcome: "completed", text: "", sessionId, usage: { costUsd: 1 } };
  }

  async function* run(request: RunRequest, life: Life): AsyncGenerator<RunEvent> {
    await life.gate();
    const session = sessions.open(request.sessionId);
    if (!session) {
      return yield {
        type: "end",
        outcome: "failed",
        failure: "session-missing",
        detail: "cli-error",
      };
    }
    const { id: sessionId, before } = session;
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
      sessions.runs.set(sessionId, [...before, stored]);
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

  const runner = (life: Life): Runner => ({
    provider: "sim",
    account: "default",
    start: async () => {},
    run: (request) => run(request, life),
    async lastInput(sessionId: string): Promise<LastInput | undefined> {
      await life.gate();
      return sessions.lastInput(sessionId);
    },
    forget: (_, only) => life.gate().then(() => sessions.forget(only)),
    close: async () => {},
  });
  return { runner, stored: () => JSON.stringify([...sessions.runs.values()]) };
}
