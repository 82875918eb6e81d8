import {
  type Entry,
  type Hold,
  type NewEntry,
  parseConversationId,
  type Release,
} from "@turnkeeper/core";
import {
  afterSend,
  COMMANDS,
  endRun,
  nextStep,
  type Situation,
  type State,
  type Step,
  screenReplies,
  toCheckpoint,
  waitingSince,
} from "@turnkeeper/core/internal";
import { runHook } from "./hooks.js";
import { openJournal } from "./journal.js";
import { type Run, startRun } from "./run.js";
import { type BotScope, type Conversation, policyAt } from "./scope.js";
import { screen } from "./screen.js";
import { createRenderer, send } from "./sending.js";
import { callStore } from "./store-calls.js";
import { createWakeup } from "./wakeup.js";

/** A wait this short is sat out. For a longer one, the conversation goes back to the store. */
const LONGEST_HELD_WAIT = 2000;
const UNLISTED_RECHECK = 60_000;
/** A released conversation that has not come back by this long after its time is another machine's. */
const TAKEOVER = 60_000;

/**
 * The one loop that performs effects: ask `nextStep`, append the step's entries, start its effect,
 * append what came of it. A run, a send and each hook may be under way together.
 */
export async function serveConversation(
  hold: Hold,
  scope: BotScope,
  abandoned: AbortSignal,
): Promise<Release> {
  const { channel, runner, closing, flood, asking, vitals } = scope;
  const id = hold.conversation;
  const address = parseConversationId(id);
  await callStore(async () => channel.loadSettings?.(address));
  const listed = policyAt(scope, address);
  if (!listed) return { wakeAt: Date.now() + UNLISTED_RECHECK };

  const wakeup = createWakeup();
  const effects = new Set<Promise<void>>();
  const hooksStartedAt = new Map<string, number>();
  const screened = new Map<string, string | undefined>();
  const render = createRenderer(scope, id);
  let policy = listed;
  let run: Run | undefined;
  let sending = false;
  let unread = false;
  let fault: { error: unknown } | undefined;

  const journal = await openJournal(hold, scope, abandoned, (entry: Entry, before: State) => {
    run?.note(entry);
    flood.note(entry, before);
    const { questions, turn } = journal.state;
    if (turn && questions.length > 0) asking.set(id, turn.senders);
    else asking.delete(id);
    wakeup.wake();
  });
  const inheritedUpTo = journal.state.seq;

  const situation = (): Situation => ({
    now: Date.now(),
    policy,
    machine: hold.machine,
    account: runner.account,
    defaultModel: runner.model,
    hooks: scope.hooks.map(({ name }) => name),
    commands: COMMANDS,
    idempotent: channel.idempotent,
    render,
    flood,
    openQuestions: (sender) =>
      [...asking].filter(
        ([other, senders]) => other !== id && senders.some((it) => it.id === sender),
      ).length,
    lastSentAt: scope.lastSentAt,
    hearingSince: scope.hearingSince,
    inheritedUpTo,
    run: run ? (run.stopping ?? "running") : "none",
    runIsIdle: run?.isIdle ?? false,
    sending,
    hooksStartedAt,
    draining: closing.aborted,
    draft: run?.draft.pending(),
  });

  /** A turn that repeats itself gets the same verdict, and so is known to have said that already. */
  async function screenOnce(text: string): Promise<string | undefined> {
    if (!journal.state.turn) return screen(conversation, text);
    if (!screened.has(text)) screened.set(text, await screen(conversation, text));
    return screened.get(text);
  }

  async function append(decided: readonly NewEntry[]): Promise<NewEntry[]> {
    const entries = scope.beforeSend
      ? await screenReplies(decided, journal.state, situation(), screenOnce)
      : [...decided];
    await journal.append(entries);
    if (!journal.state.turn) screened.clear();
    return entries;
  }

  const conversation: Conversation = {
    scope,
    id,
    address,
    journal,
    abandoned,
    situation,
    append,
    commit: (decide) =>
      journal.exclusive(async () => {
        const decided = decide(journal.state, situation());
        return decided.entries?.length
          ? { ...decided, entries: await append(decided.entries) }
          : decided;
      }),
  };

  /** Lets `work` go on beside the loop. `finish` frees its lane and says what to append. */
  function launch<T>(work: Promise<T>, finish: (result: T) => NewEntry[]): void {
    const effect = work
      .then((result) => journal.exclusive(() => append(finish(result))))
      .then(
        () => {},
        (error: unknown) => {
          fault ??= { error };
        },
      )
      .finally(() => {
        effects.delete(effect);
        wakeup.wake();
      });
    effects.add(effect);
  }

  async function perform(step: Step): Promise<void> {
    if ("entries" in step) await append(step.entries);
    switch (step.action) {
      case "run":
        // Its messages were deleted in the same moment.
        if (!journal.state.turn) return;
        run = startRun(conversation, wakeup.wake);
        return launch(run.ended, ({ end, unposted }) => {
          const entries = endRun(journal.state, end, unposted, situation());
          run = undefined;
          return entries;
        });
      case "stop-run":
        return run?.stop("stopping");
      case "send":
        sending = true;
        return launch(send(conversation, step.delivery), (outcome) => {
          sending = false;
          return afterSend(journal.state, outcome, situation());
        });
      case "edit-preview":
        sending = true;
        run?.draft.markShown();
        return launch(send(conversation, step.delivery), (outcome) => {
          sending = false;
          if (outcome.outcome === "later") run?.draft.postpone(outcome.waitMs ?? 0);
          return [];
        });
      case "hook":
        hooksStartedAt.set(step.hook, Date.now());
        return launch(runHook(conversation, step.session, step.hook), (entries) => {
          // One that was cut short keeps its lane, or it would start again at once.
          if (entries.length > 0) hooksStartedAt.delete(step.hook);
          return entries;
        });
      default:
        return undefined;
    }
  }

  const takeStep = (): Promise<Step> =>
    journal.exclusive(async () => {
      if (unread) {
        unread = false;
        await journal.append([]);
      }
      // A chat that is no longer listed has what is under way finished.
      policy = policyAt(scope, address) ?? policy;
      const step = nextStep(journal.state, situation());
      await perform(step);
      return step;
    });

  function noteWaiting(staleAt: number): void {
    const since = waitingSince(journal.state);
    if (since === undefined) vitals.waiting.delete(id);
    else vitals.waiting.set(id, { since: () => Math.max(since, run?.heardAt ?? 0), staleAt });
  }

  hold.onRecorded(() => {
    unread = true;
    wakeup.wake();
  });
  const signals = [abandoned, closing];
  for (const signal of signals) signal.addEventListener("abort", wakeup.wake);
  let wakeAt: number | undefined = Date.now();
  try {
    while (!fault && !abandoned.aborted) {
      const isIdle = effects.size === 0;
      const step = await takeStep();
      if (step.action !== "wait") continue;
      noteWaiting(Infinity);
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

  run?.stop("leaving");
  await Promise.all(effects);
  for (const signal of signals) signal.removeEventListener("abort", wakeup.wake);
  asking.delete(id);
  noteWaiting(hold.lost.aborted ? 0 : (wakeAt ?? 0) + TAKEOVER);
  if (hold.lost.aborted) return {};
  if (fault) throw fault.error;
  return { checkpoint: toCheckpoint(journal.state), wakeAt };
}
