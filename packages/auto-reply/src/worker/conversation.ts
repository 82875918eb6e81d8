import { type Hold, parseConversationId, type Runner } from "@turnkeeper/core";
import {
  COMMANDS,
  isAsking,
  type NewEntry,
  type Policy,
  type Recording,
  type Situation,
  screenReplies,
  withChosenZone,
  withoutBystanders,
} from "@turnkeeper/core/internal";
import { stopBackground } from "../effects/end-background.js";
import {
  ACCESS_FRESH_MS,
  type Active,
  type BotScope,
  type Conversation,
  policyAt,
} from "../scope.js";
import { record } from "../store/shared-journal.js";
import { loadJoined } from "./joined.js";
import { openJournal } from "./journal.js";
import { createLookups } from "./lookups.js";
import { createRenderer } from "./render.js";
import { screen } from "./screen.js";
import { ledgerOf, refreshLedger } from "./spending.js";

/** A held conversation, with what only its loop may do. */
export interface HeldConversation extends Conversation {
  /** Reads the settings and the other journals that the next decision rests on. */
  refresh(): Promise<void>;
  recordElsewhere(recordings?: readonly Recording[]): Promise<void>;
}

/** Opens the journal of a listed chat, and gathers the situation in which its steps are decided. */
export async function openConversation(
  hold: Hold,
  scope: BotScope,
  listed: Policy,
  { abandoned, wake }: Pick<Conversation, "abandoned" | "wake">,
): Promise<HeldConversation> {
  const { channel, runners, flood, asking } = scope;
  const id = hold.conversation;
  const address = parseConversationId(id);
  const active: Active = { actions: new Set(), hooksStartedAt: new Map() };
  const screened = new Map<string, string | undefined>();
  const render = createRenderer(scope, id);
  const lookups = createLookups();
  let policy = listed;
  let runner = runners.of(policy.agent);
  let joined: Situation["joined"] = [];
  /** The journal's `seq` when the other journals were last read. */
  let readAt = 0;

  const journal = await openJournal(hold, scope, abandoned, (entry, before) => {
    active.run?.note(entry, before);
    if (entry.type === "turn-started" || entry.type === "steered" || entry.type === "handled")
      flood.note(entry, before);
    const { turn } = journal.state;
    if (turn && isAsking(journal.state)) asking.set(id, turn.senders);
    else asking.delete(id);
    wake();
  });
  const inheritedUpTo = journal.state.seq;

  function situation(): Situation {
    const { run, actions, hooksStartedAt } = active;
    return {
      now: Date.now(),
      policy: withChosenZone(policy, journal.state),
      address,
      machine: hold.machine,
      instance: scope.instance,
      draining: scope.closing.aborted,
      inheritedUpTo,
      runner: runners.nameOf(runner),
      account: runner.account,
      defaultModel: runner.model,
      canCompact: !runner.cannotCompact,
      hooks: scope.hooks.map(({ name }) => name),
      idempotent: channel.idempotent,
      commandHint: channel.commandHint,
      maxFileBytes: channel.maxFileBytes,
      canRemove: channel.remove !== undefined,
      editIntervalMs: channel.editIntervalMs?.(journal.state.queue.direct ?? false),
      render,
      lastSentAt: scope.lastSentAt,
      hearingSince: scope.hearingSince,
      run: run ? (run.stopping() ?? "running") : "none",
      runIsIdle: run?.isIdle() ?? false,
      sending: actions.has("send") || actions.has("edit"),
      hooksStartedAt,
      busy: actions,
      commands: COMMANDS,
      suggestedModels: runner.models ?? [],
      efforts: runner.efforts ?? [],
      profiles: runner.profiles ?? [],
      ...lookups.found(),
      takesSnapshots: policy.hasWorkspace && runner.workspaces !== undefined,
      flood,
      openQuestions: (sender) =>
        [...asking].filter(
          ([other, senders]) => other !== id && senders.some((it) => it.id === sender),
        ).length,
      access: scope.access.value,
      ledger: ledgerOf(scope),
      joined,
      draft: run?.draft.pending(),
      activity: run?.tracker.activity(),
    };
  }

  /** Text that a turn repeats gets the same verdict, and so is known to have been said already. */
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

  /** The other journals are read once for each new request, and again before each run. */
  async function readElsewhere(): Promise<void> {
    const { queue, turn, seq } = journal.state;
    const newestRequest = queue.requests.at(-1)?.seq ?? 0;
    const wantsRun = !active.run && (turn !== undefined || newestRequest > 0);
    if (readAt >= (wantsRun ? seq : newestRequest)) return;
    readAt = seq;
    await scope.access.refresh(ACCESS_FRESH_MS);
    await refreshLedger(scope);
    joined = await loadJoined(conversation);
  }

  const conversation: HeldConversation = {
    scope,
    id,
    address,
    journal,
    get runner(): Runner {
      return runner;
    },
    active,
    abandoned,
    wake,
    situation,
    append,
    recordElsewhere,
    forModel: (entries) => withoutBystanders(entries, policy),
    async refresh(): Promise<void> {
      await readElsewhere();
      // A chat that is no longer listed keeps its last settings, so that its open work is finished.
      const latest = policyAt(scope, address) ?? policy;
      const next = runners.of(latest.agent);
      if (next !== runner && !active.run) {
        if (active.actions.has("await-background")) await stopBackground(conversation);
        runner = next;
      }
      // Until a run with the chat's old agent is over, it keeps that agent's profile and limits.
      const { agent, profile, hasWorkspace, hearsBystanders } = policy;
      policy =
        next === runner ? latest : { ...latest, agent, profile, hasWorkspace, hearsBystanders };
      await lookups.refresh(conversation);
    },
    commit: (decide) =>
      journal.exclusive(async () => {
        const decided = decide(journal.state, situation());
        await recordElsewhere(decided.elsewhere);
        if (!decided.entries?.length) return decided;
        return { ...decided, entries: await append(decided.entries as NewEntry[]) };
      }),
  };
  return conversation;
}
