import {
  type Entry,
  type Hold,
  type NewEntry,
  parseConversationId,
  type Release,
} from "@turnkeeper/core";
import {
  afterBackground,
  afterRemoval,
  afterSend,
  COMMANDS,
  endRun,
  isAsking,
  nextStep,
  type Recording,
  type Situation,
  type State,
  type Step,
  screenReplies,
  toCheckpoint,
  waitingSince,
} from "@turnkeeper/core/internal";
import { watchBackground } from "./background.js";
import { record } from "./books.js";
import { eraseUnlisted, runErasure } from "./erasure.js";
import { runHook } from "./hooks.js";
import { loadJoined } from "./joined.js";
import { openJournal } from "./journal.js";
import { type Run, startRun } from "./run.js";
import { ACCESS_FRESH_MS, type BotScope, type Conversation, policyAt } from "./scope.js";
import { screen } from "./screen.js";
import { createRenderer, removePost, send } from "./sending.js";
import { ledgerOf, refreshLedger } from "./spending.js";
import { callStore } from "./store-calls.js";
import { dropFiles } from "./stored-files.js";
import { createWakeup } from "./wakeup.js";

/** A wait this short is sat out. For a longer one, the conversation goes back to the store. */
const LONGEST_HELD_WAIT = 2000;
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
  // Whatever woke an unlisted chat may have listed it, on another machine.
  await scope.access.refresh(policyAt(scope, address) ? ACCESS_FRESH_MS : 0);
  const listed = policyAt(scope, address);
  if (!listed) return eraseUnlisted(hold, scope, abandoned);

  const wakeup = createWakeup();
  const effects = new Set<Promise<void>>();
  const hooksStartedAt = new Map<string, number>();
  const busy = new Set<Step["action"]>();
  const screened = new Map<string, string | undefined>();
  const render = createRenderer(scope, id);
  let policy = listed;
  let run: Run | undefined;
  let sending = false;
  let joined: Situation["joined"] = [];
  let watching: AbortController | undefined;
  /** The newest request, or turn, for which the other journals have been read. */
  let readFor = 0;
  let unread = false;
  let fault: { error: unknown } | undefined;

  const journal = await openJournal(hold, scope, abandoned, (entry: Entry, before: State) => {
    run?.note(entry, before);
    flood.note(entry, before);
    const { turn } = journal.state;
    if (turn && isAsking(journal.state)) asking.set(id, turn.senders);
    else asking.delete(id);
    wakeup.wake();
  });
  const inheritedUpTo = journal.state.seq;

  const situation = (): Situation => ({
    now: Date.now(),
    policy,
    address,
    machine: hold.machine,
    instance: scope.instance,
    upSince: scope.upSince,
    access: scope.access.value,
    ledger: ledgerOf(scope),
    joined,
    busy,
    activity: run?.tracker.activity(),
    maxFileBytes: channel.maxFileBytes,
    canRemove: channel.remove !== undefined,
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
    run: run ? (run.stopping() ?? "running") : "none",
    runIsIdle: run?.isIdle() ?? false,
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

  async function recordElsewhere(recordings: readonly Recording[] = []): Promise<void> {
    if (recordings.length === 0) return;
    for (const recording of recordings) await record(scope, recording, abandoned);
    await scope.access.refresh();
    joined = await loadJoined(conversation);
  }

  /** Before a request or a run is decided on, what other conversations have changed is read. */
  async function readElsewhere(): Promise<void> {
    const { queue, turn, seq } = journal.state;
    const newest = queue.requests.at(-1)?.seq ?? 0;
    const wantsRun = !run && (turn !== undefined || newest > 0);
    if (readFor >= (wantsRun ? seq : newest)) return;
    readFor = seq;
    await scope.access.refresh(ACCESS_FRESH_MS);
    await refreshLedger(scope);
    joined = await loadJoined(conversation);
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
        await recordElsewhere(decided.elsewhere);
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

  /** The same, for an effect of which one may be under way. */
  function launchAs<T>(
    { action }: Step,
    work: Promise<T>,
    finish: (result: T) => NewEntry[],
  ): void {
    busy.add(action);
    launch(work, (result) => {
      busy.delete(action);
      return finish(result);
    });
  }

  async function perform(step: Step): Promise<void> {
    if ("elsewhere" in step) await recordElsewhere(step.elsewhere);
    if ("entries" in step) await append(step.entries);
    switch (step.action) {
      case "run":
        // Its messages were deleted in the same moment.
        if (!journal.state.turn) return;
        watching?.abort();
        run = startRun(conversation, wakeup.wake);
        scope.runs.set(id, run.ended);
        return launch(run.ended, ({ end, unposted }) => {
          const entries = endRun(journal.state, end, unposted, situation());
          run = undefined;
          scope.runs.delete(id);
          return entries;
        });
      case "stop-run":
        return run?.stop(step.why ?? "stopping");
      case "send":
        sending = true;
        return launch(send(conversation, step.delivery), (outcome) => {
          sending = false;
          return afterSend(journal.state, outcome, situation());
        });
      case "edit": {
        const shown = step.post === "preview" ? run?.draft : run?.tracker;
        sending = true;
        shown?.markShown();
        return launch(send(conversation, step.delivery), (outcome) => {
          sending = false;
          if (outcome.outcome === "later") shown?.postpone(outcome.waitMs ?? 0);
          return [];
        });
      }
      case "remove-status":
        return launchAs(step, removePost(conversation, step.id), (outcome) => [
          afterRemoval(journal.state, step.id, outcome, Date.now()),
        ]);
      case "drop-files":
        return launchAs(step, dropFiles(conversation, step.ids), (entries) => entries);
      case "erase":
        return launchAs(step, runErasure(conversation, step.job.seq), (entries) => entries);
      case "await-background": {
        const watch = new AbortController();
        watching = watch;
        return launchAs(step, watchBackground(conversation, step.end, watch.signal), (outcome) =>
          outcome && !watch.signal.aborted
            ? afterBackground(journal.state, outcome, situation())
            : [],
        );
      }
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
      await readElsewhere();
      // A chat that is no longer listed has what is under way finished.
      policy = policyAt(scope, address) ?? policy;
      const step = nextStep(journal.state, situation());
      await perform(step);
      return step;
    });

  function noteWaiting(staleAt: number): void {
    const since = waitingSince(journal.state);
    if (since === undefined) vitals.waiting.delete(id);
    else vitals.waiting.set(id, { since: () => Math.max(since, run?.heardAt() ?? 0), staleAt });
  }

  hold.onRecorded(() => {
    unread = true;
    wakeup.wake();
  });
  const signals = [abandoned, closing];
  for (const signal of signals) signal.addEventListener("abort", wakeup.wake);
  let wakeAt: number | undefined = Date.now();
  let housekeeping: boolean | undefined;
  try {
    while (!fault && !abandoned.aborted) {
      const isIdle = effects.size === 0;
      const step = await takeStep();
      if (step.action !== "wait") continue;
      noteWaiting(Infinity);
      const waitMs = step.until === undefined ? undefined : step.until - Date.now();
      if (isIdle && (closing.aborted || waitMs === undefined || waitMs > LONGEST_HELD_WAIT)) {
        ({ until: wakeAt, housekeeping } = step);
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
  watching?.abort();
  await Promise.all(effects);
  if (run && scope.runs.get(id) === run.ended) scope.runs.delete(id);
  for (const signal of signals) signal.removeEventListener("abort", wakeup.wake);
  asking.delete(id);
  noteWaiting(hold.lost.aborted ? 0 : (wakeAt ?? 0) + TAKEOVER);
  if (hold.lost.aborted) return {};
  if (fault) throw fault.error;
  return { checkpoint: toCheckpoint(journal.state), wakeAt, housekeeping };
}
