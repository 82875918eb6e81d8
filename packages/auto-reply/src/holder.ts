import {
  type Entry,
  type Hold,
  type NewEntry,
  type Part,
  parseConversationId,
  type Release,
  type SendOutcome,
} from "@turnkeeper/core";
import {
  afterHook,
  afterSend,
  describeError,
  endRun,
  nextStep,
  type Outbound,
  previewInterval,
  type Situation,
  type Step,
  toCheckpoint,
  visibleDraft,
} from "@turnkeeper/core/internal";
import type { FloodGauge } from "./flood.js";
import type { Held } from "./held.js";
import { performHook } from "./hook.js";
import { openJournal } from "./journal.js";
import { openTurn, performRun } from "./run.js";
import { type BotScope, policyAt } from "./scope.js";
import { createBell, untilAborted } from "./waiting.js";

/** A wait this short is sat out. For a longer one, the conversation goes back to the store. */
const LONGEST_HELD_WAIT = 2000;
/** How long a hook may delay what follows it, such as the confirmation of `/new`. */
const HOOK_HEAD_START = 2000;
const UNLISTED_RECHECK = 60_000;

/**
 * The one loop that performs effects: ask `nextStep`, append the step's entries, start its effect,
 * append what came of it. A run, a send and a hook may be under way together, one of each.
 */
export async function holdConversation(
  hold: Hold,
  scope: BotScope,
  flood: FloodGauge,
): Promise<Release> {
  const { channel, runner, closing, halted } = scope;
  const { conversation } = hold;
  const address = parseConversationId(conversation);
  const policy = policyAt(scope, address);
  if (!policy) return { wakeAt: Date.now() + UNLISTED_RECHECK };

  const bell = createBell();
  const effects = new Set<Promise<void>>();
  const approvals = new Map<string, (allow: boolean) => void>();
  let run: AbortController | undefined;
  let sending = false;
  let hooking = false;
  let unread = false;
  let fault: { error: unknown } | undefined;
  let rendered: { markdown: string; parts: Part[] } | undefined;
  const draft = { text: "", shown: "", notBefore: 0 };

  const journal = await openJournal(hold, scope, (entry: Entry) => {
    if (entry.type === "approval-settled") approvals.get(entry.approval)?.(entry.allowed);
    if (entry.type === "turn-started") flood.count(journal.state.turn?.senders ?? []);
    if (entry.type === "reply" && entry.source === "preview") showDraft();
    bell.ring();
  });

  const situation = (): Situation => ({
    now: Date.now(),
    policy,
    machine: hold.machine,
    account: runner.account,
    defaultModel: runner.model,
    hooks: scope.hooks.map(({ name }) => name),
    idempotent: channel.idempotent,
    render(markdown: string): Part[] {
      if (rendered?.markdown !== markdown) rendered = { markdown, parts: channel.render(markdown) };
      return rendered.parts;
    },
    isFlooding: flood.isFlooding,
    run: run ? (run.signal.aborted ? "stopping" : "running") : "none",
    sending,
    hooking,
    draining: closing.aborted,
    draft: draft.text !== "" && draft.text !== draft.shown ? draft : undefined,
  });
  const held: Held = { scope, conversation, address, journal, situation };

  function showDraft(): void {
    draft.shown = draft.text;
    draft.notBefore = Date.now() + previewInterval(journal.state);
  }

  /** Lets `work` go on beside the loop. `finish` frees its lane and says what to append. */
  function launch<T>(work: Promise<T>, finish: (result: T) => NewEntry[]): void {
    const effect = work
      .then((result) => journal.exclusive(() => journal.append(finish(result))))
      .catch((error: unknown) => {
        fault ??= { error };
      })
      .finally(() => {
        effects.delete(effect);
        bell.ring();
      });
    effects.add(effect);
  }

  async function send(delivery: Outbound): Promise<SendOutcome> {
    sending = true;
    try {
      return await channel.send({ ...delivery, place: address });
    } catch (error) {
      return { outcome: "unknown", reason: describeError(error) };
    }
  }

  function startRun(): void {
    const control = new AbortController();
    run = control;
    const onDraft = (text: string): void => {
      draft.text = visibleDraft(text);
      bell.ring();
    };
    launch(
      performRun(held, { signal: control.signal, approvals, onDraft }),
      ({ end, lastText }) => {
        run = undefined;
        draft.text = "";
        // An answer that raced with /stop is not wanted. One that raced with shutdown is.
        const isUnwanted = control.signal.aborted && !halted.aborted && end.outcome === "completed";
        return endRun(
          openTurn(held),
          isUnwanted ? { ...end, outcome: "stopped" } : end,
          lastText,
          situation(),
        );
      },
    );
  }

  async function perform(step: Step): Promise<void> {
    if ("entries" in step) await journal.append(step.entries);
    switch (step.action) {
      case "run":
        return startRun();
      case "stop-run":
        return run?.abort();
      case "send":
        return launch(send(step.delivery), (outcome) => {
          sending = false;
          return afterSend(journal.state, outcome, situation());
        });
      case "edit-preview":
        showDraft();
        return launch(send(step.delivery), (outcome) => {
          sending = false;
          if (outcome.outcome === "later") draft.notBefore += outcome.waitMs ?? 0;
          return [];
        });
      case "hook": {
        hooking = true;
        const hook = performHook(held, step.session, step.hook).then((failure) => ({ failure }));
        launch(untilAborted(hook, halted), (ran) => {
          hooking = false;
          return ran ? [afterHook(step.session, step.hook, ran.failure, Date.now())] : [];
        });
        const headStart = createBell();
        hook.then(headStart.ring, headStart.ring);
        return headStart.sleep(HOOK_HEAD_START);
      }
      default:
        return undefined;
    }
  }

  const takeStep = (): Promise<{ step: Step; isIdle: boolean }> =>
    journal.exclusive(async () => {
      if (unread) {
        unread = false;
        await journal.append([]);
      }
      const step = nextStep(journal.state, situation());
      const isIdle = !run && !sending && !hooking;
      await perform(step);
      return { step, isIdle };
    });

  hold.onRecorded(() => {
    unread = true;
    bell.ring();
  });
  const signals = [hold.lost, closing, halted];
  for (const signal of signals) signal.addEventListener("abort", bell.ring);
  let wakeAt: number | undefined = Date.now();
  try {
    while (!fault && !hold.lost.aborted && !halted.aborted) {
      const { step, isIdle } = await takeStep();
      if (step.action !== "wait") continue;
      const waitMs = step.until === undefined ? undefined : step.until - Date.now();
      if (isIdle && (closing.aborted || waitMs === undefined || waitMs > LONGEST_HELD_WAIT)) {
        wakeAt = step.until;
        break;
      }
      await bell.sleep(waitMs === undefined ? undefined : Math.max(1, waitMs));
    }
  } catch (error) {
    fault ??= { error };
  }

  run?.abort();
  await Promise.all(effects);
  for (const signal of signals) signal.removeEventListener("abort", bell.ring);
  if (hold.lost.aborted) return {};
  if (fault) throw fault.error;
  return { checkpoint: toCheckpoint(journal.state), wakeAt };
}
