// Takes a session to a terminal, or from one. These functions only record, as `sendTo` does, so they
// work whether or not a bot runs. If their process dies, the bot's worker finishes the visit.

import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Desk, Runner, Store, Terminal } from "@turnkeeper/core";
import {
  deskLine,
  endSession,
  isSpeech,
  type NewEntry,
  type State,
  type Visit,
} from "@turnkeeper/core/internal";
import { pause } from "@turnkeeper/waiting";
import { digest } from "../digest.js";
import { reader } from "../store/calls.js";
import { recordOnce } from "../store/shared-journal.js";
import { loadState } from "../store/state.js";
import { checkConversation } from "./post.js";

export interface DeskOptions {
  store: Store;
  runner: Runner;
  conversation: string;
  /** The store's name for this machine's disk. SQLite calls it `local`. */
  machine: string;
  /** Ends the wait for a turn, and the terminal. Abort it on SIGTERM, which the chat's `/stop` sends. */
  signal: AbortSignal;
  /** Called once, if a turn has to end first. */
  onWait?: (() => void) | undefined;
}

const POLL_MS = 200;

export type DeskLines = Awaited<ReturnType<Desk["read"]>>;

export const saidDuring = async ({ opened }: Visit, desk: Desk): Promise<DeskLines> =>
  opened ? desk.read(opened.sessionId, opened.from) : [];

/**
 * Records what was said at the terminal, and ends the visit. Every entry has a key, so the command
 * and the worker may both do this, and either may be cut short. Resolves to the number of new lines.
 */
export async function returnFromDesk(
  store: Store,
  conversation: string,
  { id, seq, opened }: Visit,
  lines: DeskLines,
): Promise<number> {
  const read = reader(store, conversation);
  const [forgotten] = await read({ types: ["forgotten"], limit: 1 });
  if (forgotten && forgotten.seq > seq) return 0;
  const sinceRequest = await read({ types: ["erased"], after: seq });
  const erasures = sinceRequest.filter((entry) => entry.type === "erased");
  let added = 0;
  for (const { sessionId = opened?.sessionId ?? "", ...line } of lines) {
    // The key has no session id, so a session that is adopted twice adds only its new lines.
    const key = `desk:${forgotten?.seq ?? 0}:${digest([line.role, line.text, line.at])}`;
    const entry = deskLine({ ...line, sessionId }, erasures, Date.now());
    if (await recordOnce(store, { conversation, key, entry })) added += 1;
  }
  const entry: NewEntry = { type: "desk-closed", at: Date.now(), id };
  await recordOnce(store, { conversation, key: `desk-closed:${id}`, entry });
  return added;
}

const inUse = ({ host }: Visit): Error =>
  new Error(
    `The session is in a terminal on ${host}. Close that one first, or send /stop in the chat.`,
  );

/** The state, once no turn is open and the chat has the last answer. */
async function untilAtRest(options: DeskOptions, id: string): Promise<State> {
  const { store, conversation, signal, onWait } = options;
  for (let round = 0; ; round += 1) {
    const state = await loadState(store, conversation);
    if (state.desk && state.desk.id !== id) throw inUse(state.desk);
    if (!state.desk || signal.aborted) throw new Error("Cancelled. The chat keeps its session.");
    if (!state.turn && !state.outbox.replies.some(isSpeech)) return state;
    if (round === 0) onWait?.();
    await pause(POLL_MS, signal);
  }
}

interface Visiting {
  desk: Desk;
  state: State;
  record(entry: NewEntry): Promise<unknown>;
  /** Records which session the terminal has. */
  open(opened: NonNullable<Visit["opened"]>): Promise<void>;
}

/** Runs `use` as the session's only writer. Resolves to the number of lines that it has added. */
async function visit(
  options: DeskOptions,
  use: (visiting: Visiting) => Promise<void>,
): Promise<number> {
  const { store, runner, conversation, machine } = options;
  const { desk } = runner;
  checkConversation(conversation);
  if (!desk) throw new Error(`The agent "${runner.provider}" has no terminal program.`);
  const release = await desk.reserve(conversation);
  try {
    const { desk: earlier, seq } = await loadState(store, conversation);
    if (earlier && earlier.machine !== machine) throw inUse(earlier);
    // That visit's command has died, and no bot has run since.
    if (earlier)
      await returnFromDesk(store, conversation, earlier, await saidDuring(earlier, desk));

    const request = { id: randomUUID(), machine, host: hostname() };
    const own: Visit = { ...request, seq };
    const record = (entry: NewEntry): Promise<boolean> =>
      recordOnce(store, { conversation, key: `${entry.type}:${own.id}`, entry });
    async function open(opened: NonNullable<Visit["opened"]>): Promise<void> {
      await record({ type: "desk-opened", at: Date.now(), id: own.id, ...opened });
      own.opened = opened;
    }
    await record({ type: "desk-requested", at: Date.now(), ...request });
    const used = untilAtRest(options, own.id).then((state) => use({ desk, state, record, open }));
    await used.catch(() => {});
    const added = await returnFromDesk(store, conversation, own, await saidDuring(own, desk));
    await used;
    return added;
  } finally {
    release();
  }
}

function sessionHere({ session }: State, { runner, machine }: DeskOptions): string {
  const latest = session.bindings.at(-1);
  if (!latest)
    throw new Error(
      "The agent has no session of this conversation at present. Send a message in the chat, and try again after its answer.",
    );
  if (latest.machine !== machine)
    throw new Error(
      `The session is on another machine's disk (${latest.machine}). Run this command there.`,
    );
  if ((latest.runner ?? runner.provider) !== runner.provider)
    throw new Error(`The session is one of the agent "${latest.runner}", which has no terminal.`);
  return latest.sessionId;
}

/** Opens a conversation's session in this process's terminal. The chat's messages wait meanwhile. */
export async function takeToDesk(
  options: DeskOptions & Pick<Terminal, "env">,
): Promise<{ exitCode: number; added: number }> {
  const { conversation, env, signal } = options;
  let exitCode = 0;
  const added = await visit(options, async ({ desk, state, open }) => {
    const sessionId = sessionHere(state, options);
    await open({ sessionId, from: await desk.handOver(conversation, sessionId) });
    exitCode = await desk.open(conversation, sessionId, { env, signal });
  });
  return { exitCode, added };
}

/**
 * Ends the conversation's session, and has the chat go on with a copy of a terminal's. `hooks` are
 * the names of the bot's hooks, which are to hear of the ended session.
 */
export async function adoptSession(
  options: DeskOptions & { file: string; profile?: string | undefined; hooks: readonly string[] },
): Promise<{ added: number }> {
  const { conversation, runner, file, profile, hooks } = options;
  const added = await visit(options, async ({ desk, state, record, open }) => {
    const sessionId = await desk.copy({ conversation, profile }, file);
    await record(endSession(state, "new", { now: Date.now(), hooks }));
    const adopted = { runner: runner.provider, account: runner.account };
    await open({ sessionId, from: 0, adopted });
  });
  return { added };
}
