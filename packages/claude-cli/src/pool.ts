import { randomUUID } from "node:crypto";
import type { Child } from "./child.js";
import { type Launch, type Launcher, sameLaunch } from "./launch.js";
import type { Settings } from "./options.js";

/**
 * Hands out processes. Invariants:
 * - Each live process holds a slot. A process that takes over a slot starts only when the one
 *   before it has exited.
 * - A slot is added only while fewer than `maxProcesses` count. Up to `MAX_WAITING` slots whose run
 *   waits for a person do not count. Such a run goes on at once, even if that exceeds the cap.
 * - A conversation, and a session, has at most one slot that is not ending.
 * - Slots go to waiters in order of arrival. One that waits for its own conversation holds up no other.
 */
export interface Pool {
  /** Undefined if `signal` aborts first. */
  acquire(want: Want, signal: AbortSignal): Promise<Lease | undefined>;
  /** The process that has the session in memory. */
  childOf(sessionId: string): Promise<Child> | undefined;
  /** Ends the session's process unless a run has it, and waits for those that are ending. */
  endIdle(sessionId: string): Promise<void>;
  /** Ends one conversation's processes. Its runs must be over. */
  endConversation(conversation: string): Promise<void>;
  /** Ends every process. All runs must be over. */
  close(): Promise<void>;
}

export interface Want {
  /** Absent: the process becomes the spare when it is released. */
  conversation?: string | undefined;
  sessionId?: string | undefined;
  launch: Launch;
}

export interface Lease {
  sessionId: string;
  child: Promise<Child>;
  /** Whether the process was started before it was asked for. */
  warm: boolean;
  /** Says whether the run waits for a person. False if too many do already. */
  setWaiting(waiting: boolean): boolean;
  release(keep: boolean): void;
}

interface Slot extends Want {
  sessionId: string;
  child: Promise<Child>;
  state: "busy" | "idle" | "ending";
  /** Whether its run is the first of a session. */
  opening?: boolean;
  /** Whether its run waits for a person. */
  waiting?: boolean;
  idleTimer?: NodeJS.Timeout;
}

interface Waiter extends Want {
  grant(lease: Lease | undefined): void;
}

/** Long enough for the run's answer to go out before a new process competes for the CPU. */
const SPARE_DELAY_MS = 25;

/** At about 30 MB of private memory each, these take a gigabyte. */
const MAX_WAITING = 32;

const overlap = (a: Want, b: Want): boolean =>
  (a.conversation !== undefined && a.conversation === b.conversation) ||
  (a.sessionId !== undefined && a.sessionId === b.sessionId);

export function createPool(settings: Settings, launcher: Launcher): Pool {
  /** The least recently used comes first. */
  const slots = new Set<Slot>();
  const waiters = new Set<Waiter>();
  /** Processes on their way out. Some have already lost their slot to a successor. */
  const exits = new Map<Slot, Promise<void>>();
  /** The launch of the last new session is the best guess at the next. */
  let likely: Launch | undefined;
  let spareTimer: NodeJS.Timeout | undefined;
  let spareMayEvict = false;
  let closed = false;

  const all = (test: (slot: Slot) => boolean): Slot[] => [...slots].filter(test);
  const isSpare = (slot: Slot): boolean =>
    slot.conversation === undefined && slot.state !== "ending";
  const counted = (): Slot[] => all(({ waiting }) => !waiting);
  const exitsOf = (test: (slot: Slot) => boolean): Promise<unknown> =>
    Promise.all([...exits].filter(([slot]) => test(slot)).map(([, exit]) => exit));

  function retire(slot: Slot): void {
    if (slot.state === "ending") return;
    slot.state = "ending";
    clearTimeout(slot.idleTimer);
    const vacate = (): void => {
      exits.delete(slot);
      slots.delete(slot);
      dispatch();
    };
    exits.set(slot, slot.child.then((child) => child.end()).then(vacate, vacate));
  }

  /** A slot with a new process; undefined if there is no room and none of `evictable` to make it. */
  function open(want: Want, evictable: Slot[]): Slot | undefined {
    let victim: Slot | undefined;
    const room = settings.maxProcesses - counted().length;
    if (room < 0) return undefined;
    if (room === 0) {
      victim = all(({ state }) => state === "ending")[0] ?? evictable[0];
      if (!victim) return undefined;
      retire(victim);
      slots.delete(victim);
    }
    const { conversation, launch, sessionId = randomUUID() } = want;
    const child = exitsOf((old) => old === victim || old.sessionId === sessionId).then(() =>
      launcher(launch, { id: sessionId, resume: want.sessionId !== undefined }),
    );
    const slot: Slot = { conversation, launch, sessionId, child, state: "idle" };
    slots.add(slot);
    const lost = (): void => retire(slot);
    void child.then(({ exited }) => exited).then(lost, lost);
    return slot;
  }

  function serve(want: Want): Lease | undefined {
    const own = all((slot) => overlap(slot, want));
    if (own.some(({ state }) => state === "busy")) return undefined;
    const [warm] = all(
      (slot) =>
        slot.state === "idle" &&
        (want.sessionId === undefined ? isSpare(slot) : slot.sessionId === want.sessionId) &&
        sameLaunch(slot.launch, want.launch),
    );
    for (const slot of own) if (slot !== warm) retire(slot);
    const evictable = all(({ state }) => state === "idle");
    const slot = warm ?? open(want, evictable);
    if (!slot) return undefined;
    clearTimeout(slot.idleTimer);
    slot.state = "busy";
    slot.conversation = want.conversation;
    slot.opening = want.sessionId === undefined;
    const { sessionId, child } = slot;
    return {
      sessionId,
      child,
      warm: slot === warm,
      setWaiting: (waiting) => setWaiting(slot, waiting),
      release: (keep) => release(slot, want, keep),
    };
  }

  function setWaiting(slot: Slot, waiting: boolean): boolean {
    if (waiting === (slot.waiting ?? false)) return true;
    if (waiting && slots.size - counted().length >= MAX_WAITING) return false;
    slot.waiting = waiting;
    dispatch();
    return true;
  }

  function dispatch(): void {
    const excess =
      counted().filter(({ state }) => state !== "ending").length - settings.maxProcesses;
    if (excess > 0)
      for (const slot of all(({ state }) => state === "idle").slice(0, excess)) retire(slot);
    for (const waiter of waiters) {
      const lease = serve(waiter);
      if (lease) waiter.grant(lease);
    }
  }

  function release(slot: Slot, want: Want, keep: boolean): void {
    if (!keep) retire(slot);
    else if (slot.state === "busy") {
      slot.state = "idle";
      slots.delete(slot);
      slots.add(slot);
      if (!isSpare(slot))
        slot.idleTimer = setTimeout(() => {
          retire(slot);
          planSpare();
        }, settings.idleSeconds * 1000);
    }
    dispatch();
    if (keep && (slot.opening || !likely)) likely = want.launch;
    // Only a new session evicts for a spare: a full pool of regulars would never stop churning.
    if (slot.opening) spareMayEvict = true;
    planSpare();
  }

  function planSpare(): void {
    if (settings.spare && !closed) spareTimer ??= setTimeout(addSpare, SPARE_DELAY_MS);
  }

  function addSpare(): void {
    const launch = likely;
    spareTimer = undefined;
    // The run that took the last spare has the CPU first. Its release plans the next.
    const opening = counted().filter((slot) => slot.state === "busy" && slot.opening);
    if (!launch || waiters.size > 0 || opening.length > 0) return;
    const mayEvict = spareMayEvict;
    spareMayEvict = false;
    for (const spare of all(isSpare)) {
      if (sameLaunch(spare.launch, launch)) return;
      retire(spare);
    }
    // The conversation that spoke last is likelier to speak next than a new one is.
    open({ launch }, mayEvict ? all(({ state }) => state === "idle").slice(0, -1) : []);
  }

  async function endAll(test: (slot: Slot) => boolean): Promise<void> {
    for (const slot of all(test)) retire(slot);
    await exitsOf(test);
  }

  return {
    acquire(want: Want, signal: AbortSignal): Promise<Lease | undefined> {
      if (signal.aborted || closed) return Promise.resolve(undefined);
      return new Promise((resolve) => {
        const leave = (): void => waiter.grant(undefined);
        const waiter: Waiter = {
          ...want,
          grant(lease: Lease | undefined): void {
            waiters.delete(waiter);
            signal.removeEventListener("abort", leave);
            resolve(lease);
          },
        };
        signal.addEventListener("abort", leave);
        waiters.add(waiter);
        dispatch();
      });
    },
    childOf: (sessionId: string): Promise<Child> | undefined =>
      all((slot) => slot.sessionId === sessionId && slot.state !== "ending")[0]?.child,
    endIdle: (sessionId: string): Promise<void> =>
      endAll((slot) => slot.sessionId === sessionId && slot.state !== "busy"),
    endConversation: (conversation: string): Promise<void> =>
      endAll((slot) => slot.conversation === conversation),
    close(): Promise<void> {
      closed = true;
      clearTimeout(spareTimer);
      return endAll(() => true);
    },
  };
}
