import { type Call, decline, waveThrough } from "./control.js";
import type { CliEvent, EventOf } from "./messages.js";
import type { Listener } from "./turns.js";

/**
 * One process's work outside the runs: commands and subagents in the background, and the turns
 * that the CLI starts when they end. As a listener it takes the events that belong to no run, and
 * keeps them for a run to adopt. A kept turn waits at its first call until a run adopts it.
 */
export interface Background extends Listener {
  /** Sees every event, whoever it belongs to. */
  watch(event: CliEvent): void;
  /** Unless this is on, nothing is kept: text is dropped, and calls are declined. */
  setWanted(wanted: boolean): void;
  /** Describes each piece of work that runs, or whose turn is to come or to be adopted. */
  describe(): string[];
  canAdopt(): boolean;
  /** Whether the CLI is in a turn, be it a run's or its own. A subagent can work while it is in none. */
  isInTurn(): boolean;
  /** Gives `listener` the oldest turn, or else the next, until `release`. */
  adopt(listener: Listener): void;
  /**
   * Call this before a run's input interrupts the turn in progress, and await the returned promise
   * before sending that input. Subagents go on, and `listener` gets their questions.
   */
  giveWay(listener: Listener): Promise<void> | undefined;
  /** Drops a call that is kept for a run, because it needs no answer any more. */
  withdraw(requestId: string): void;
  /** Call this when the run is over. */
  release(): void;
  /** Call this when the process is ending. `describe` then keeps listing the work that was cut short. */
  lose(): void;
  isLost(): boolean;
  /** Calls `listener` whenever the work may have changed. Returns a function that stops this. */
  onChange(listener: () => void): () => void;
}

interface Turn {
  /** The descriptions of the work whose end started this turn. */
  about: string[];
  items: (CliEvent | Call)[];
  /** Set once the turn has been told to end, and called when it has ended. */
  onOvertaken?(): void;
}

/** The CLI starts a turn within milliseconds of the work's end, if it starts one at all. */
const TURN_WAIT_MS = 3000;
/** A model call that begins this long after the work's end already includes that work's result. */
const TOLD_AFTER_MS = 500;
/** A monitor can start turns faster than they are adopted. */
const MAX_TURNS_KEPT = 20;
const OVERTAKE_WAIT_MS = 2000;
const UNNAMED = "Background work";
const NO_LISTENER = "Nobody follows a turn that no message started, so nothing was done. End it.";
const OVERTAKEN =
  "A new message came first, so this was not done. Do it again if it still applies.";

const isCall = (item: CliEvent | Call): item is Call => "requestId" in item;

export function createBackground(): Background {
  const listeners = new Set<() => void>();
  let wanted = false;
  /** The descriptions of the running work, by the CLI's id for each piece. */
  let running = new Map<string, string>();
  /** Work that has ended, and may yet start a turn. */
  let ended: { description: string; at: number }[] = [];
  let endedTimer: NodeJS.Timeout | undefined;
  let inTurn = false;
  let finished: Turn[] = [];
  let current: Turn | undefined;
  let questions: Call[] = [];
  /** The run that has adopted the turn in progress, or the next. */
  let follower: Listener | undefined;
  /** The run that has an input of its own. */
  let overtaker: Listener | undefined;
  let lost: string[] | undefined;

  function changed(): void {
    clearTimeout(endedTimer);
    if (ended.length > 0 && !inTurn)
      endedTimer = setTimeout(() => {
        ended = [];
        changed();
      }, TURN_WAIT_MS).unref();
    for (const listener of listeners) listener();
  }

  function watchSystem({ subtype, status, tasks = [] }: EventOf<"system">): void {
    if (subtype === "init") inTurn = true;
    else if (status === "requesting" && (overtaker || current))
      ended = ended.filter(({ at }) => performance.now() - at < TOLD_AFTER_MS);
    else if (subtype === "background_tasks_changed") {
      const before = running;
      const work = tasks.filter(({ ambient }) => !ambient);
      running = new Map(work.map((task) => [task.task_id, task.description || UNNAMED]));
      for (const [id, description] of before)
        if (!running.has(id)) ended.push({ description, at: performance.now() });
    }
  }

  function withdraw(requestId: string): void {
    const stays = (item: CliEvent | Call): boolean => !isCall(item) || item.requestId !== requestId;
    questions = questions.filter(stays);
    if (current) current.items = current.items.filter(stays);
  }

  function describe(): string[] {
    if (!wanted) return [];
    const turns = current ? [...finished, current] : finished;
    const all = [
      ...running.values(),
      ...ended.map(({ description }) => description),
      ...turns.flatMap(({ about }) => about),
    ];
    return all.length === 0 && turns.length + questions.length > 0 ? [UNNAMED] : all;
  }

  function passQuestions(listener: Listener): void {
    for (const call of questions.splice(0)) listener.call(call);
  }

  return {
    watch(event: CliEvent): void {
      if (event.type === "system") watchSystem(event);
      else if (event.type === "result") inTurn = false;
      else if (event.type === "control_cancel_request") withdraw(event.request_id);
      // If a turn is still in progress, the run's input was merged into it, and it is now the run's.
      else if (event.type === "command_lifecycle" && event.state === "started" && overtaker)
        current = undefined;
      else return;
      changed();
    },

    event(event: CliEvent): void {
      if (!wanted) return;
      // A turn counts from its first model call, because after a resume the CLI can run an empty turn.
      if (!current && event.type === "system" && event.status === "requesting") {
        current = { about: ended.splice(0).map(({ description }) => description), items: [] };
        changed();
      }
      const turn = current;
      if (event.type !== "result") {
        if (follower) follower.event(event);
        else if (event.type !== "stream_event" || event.event.type !== "content_block_delta")
          turn?.items.push(event);
        return;
      }
      if (!turn) return;
      current = undefined;
      turn.items.push(event);
      if (follower) follower.event(event);
      else if (turn.onOvertaken) turn.onOvertaken();
      else if (!event.terminal_reason?.startsWith("aborted"))
        finished = [...finished, turn].slice(-MAX_TURNS_KEPT);
      changed();
    },

    call(call: Call): void {
      if (follower) follower.call(call);
      else if (overtaker && call.subagent) overtaker.call(call);
      else if (waveThrough(call)) return;
      else if (wanted && call.subagent) questions.push(call);
      else if (current && !overtaker) current.items.push(call);
      else decline(call, overtaker && wanted ? OVERTAKEN : NO_LISTENER);
      changed();
    },

    setWanted(next: boolean): void {
      wanted = next;
    },

    describe: (): string[] => lost ?? describe(),
    isInTurn: (): boolean => inTurn,
    canAdopt: (): boolean =>
      wanted && (current !== undefined || finished.length + questions.length > 0),

    adopt(listener: Listener): void {
      const whole = finished.shift();
      if (!whole) follower = listener;
      for (const item of (whole ?? current)?.items.splice(0) ?? [])
        if (isCall(item)) listener.call(item);
        else listener.event(item);
      if (!whole) passQuestions(listener);
    },

    giveWay(listener: Listener): Promise<void> | undefined {
      overtaker = listener;
      passQuestions(listener);
      const turn = current;
      const calls = turn?.items.filter(isCall) ?? [];
      if (!turn || calls.length === 0) return undefined;
      // Waiting calls are answered first. If the input interrupted one, the CLI would tell the model
      // that the call may have been done.
      for (const call of calls)
        if (call.type === "tool") call.respond({ text: OVERTAKEN, endsRun: true });
        else if (call.type === "permission") call.deny(OVERTAKEN);
        else decline(call, OVERTAKEN);
      turn.items = [];
      return new Promise((resolve) => {
        turn.onOvertaken = resolve;
        setTimeout(resolve, OVERTAKE_WAIT_MS).unref();
      });
    },

    withdraw(requestId: string): void {
      withdraw(requestId);
      changed();
    },

    release(): void {
      follower = undefined;
      overtaker = undefined;
      changed();
    },

    lose(): void {
      lost ??= describe();
      changed();
    },
    isLost: (): boolean => lost !== undefined,

    onChange(listener: () => void): () => void {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
