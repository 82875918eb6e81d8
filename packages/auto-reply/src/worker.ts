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
  COMMANDS,
  describeError,
  type Ended,
  endRun,
  nextStep,
  type Outbound,
  previewInterval,
  type Situation,
  type State,
  type Step,
  type Stopping,
  sessionLines,
  toCheckpoint,
  visibleDraft,
} from "@turnkeeper/core/internal";
import { unlessAborted } from "@turnkeeper/waiting";
import { openJournal } from "./journal.js";
import { performRun } from "./run.js";
import { type BotScope, type Conversation, policyAt } from "./scope.js";
import { createWakeup } from "./waiting.js";

/** A wait this short is sat out. For a longer one, the conversation goes back to the store. */
const LONGEST_HELD_WAIT = 2000;

const UNLISTED_RECHECK = 60_000;

/**
 * The one loop that performs effects: ask `nextStep`, append the step's entries, start its effect,
 * append what came of it. A run, a send and a hook may be under way together, one of each.
 */
export async function serveConversation(hold: Hold, scope: BotScope): Promise<Release> {
  const { channel, runner, closing, halted, flood } = scope;
  const id = hold.conversation;
  const address = parseConversationId(id);
  const policy = policyAt(scope, address);
  if (!policy) return { wakeAt: Date.now() + UNLISTED_RECHECK };

  const wakeup = createWakeup();
  const effects = new Set<Promise<void>>();
  const approvals = new Map<string, (allow: boolean) => void>();
  let run: AbortController | undefined;
  let sending = false;
  let hookStartedAt: number | undefined;
  let unread = false;
  let fault: { error: unknown } | undefined;
  let rendered: { markdown: string; parts: Part[] } | undefined;
  const draft = { text: "", shown: "", notBefore: 0 };

  const journal = await openJournal(hold, scope, (entry: Entry, before: State) => {
    if (entry.type === "approval-settled") approvals.get(entry.approval)?.(entry.allowed);
    flood.note(entry, before);
    if (entry.type === "reply" && entry.source === "preview") showDraft();
    wakeup.wake();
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
    flood,
    commands: COMMANDS,
    run: run ? (run.signal.aborted ? (run.signal.reason as Stopping) : "running") : "none",
    sending,
    hookStartedAt,
    draining: closing.aborted,
    draft: draft.text !== "" && draft.text !== draft.shown ? draft : undefined,
  });
  const conversation: Conversation = { scope, id, address, journal, situation };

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
        wakeup.wake();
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

  async function runHook(session: Ended, name: string): Promise<{ failure?: string }> {
    const lines = await sessionLines(session, journal.read);
    const ended = {
      address,
      id: session.id,
      reason: session.reason,
      timeZone: scope.policy.timeZone,
      lines,
    };
    try {
      await scope.hooks.find((hook) => hook.name === name)?.sessionEnded(ended);
      return {};
    } catch (error) {
      return { failure: describeError(error) };
    }
  }

  function startRun(): void {
    const control = new AbortController();
    run = control;
    const onDraft = (text: string): void => {
      draft.text = visibleDraft(text);
      wakeup.wake();
    };
    launch(
      performRun(conversation, { signal: control.signal, approvals, onDraft }),
      ({ end, lastText }) => {
        const entries = endRun(journal.state, end, lastText, situation());
        run = undefined;
        draft.text = "";
        return entries;
      },
    );
  }

  async function perform(step: Step): Promise<void> {
    if ("entries" in step) await journal.append(step.entries);
    switch (step.action) {
      case "run":
        return startRun();
      case "stop-run":
        return run?.abort("stopping" satisfies Stopping);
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
        hookStartedAt = Date.now();
        const hook = runHook(step.session, step.hook);
        return launch(unlessAborted(hook, halted), (ran) => {
          hookStartedAt = undefined;
          return ran ? [afterHook(step.session, step.hook, ran.failure, Date.now())] : [];
        });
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
      const isIdle = !run && !sending && hookStartedAt === undefined;
      await perform(step);
      return { step, isIdle };
    });

  hold.onRecorded(() => {
    unread = true;
    wakeup.wake();
  });
  const signals = [hold.lost, closing, halted];
  for (const signal of signals) signal.addEventListener("abort", wakeup.wake);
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
      // While draining, work that is due is the next worker's, so there is no time to wake at.
      await wakeup.sleep(
        closing.aborted && waitMs !== undefined && waitMs <= 0 ? undefined : waitMs,
      );
    }
  } catch (error) {
    fault ??= { error };
  }

  run?.abort("leaving" satisfies Stopping);
  await Promise.all(effects);
  for (const signal of signals) signal.removeEventListener("abort", wakeup.wake);
  if (hold.lost.aborted) return {};
  if (fault) throw fault.error;
  return { checkpoint: toCheckpoint(journal.state), wakeAt };
}
