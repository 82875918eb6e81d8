import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Settings } from "../options.js";
import type { Child } from "./child.js";
import type { Launch } from "./invocation.js";
import type { Launcher } from "./launch.js";
import { LEAST_PROCESSES, roomInMemory } from "./memory.js";

/**
 * Hands out processes. Invariants:
 * - Each live process holds a slot. A process that takes over a slot starts only when the one
 *   before it has exited.
 * - A slot is added only while fewer than `maxProcesses` count. Up to `MAX_WAITING` slots whose run
 *   waits for a person do not count. Such a run goes on at once, even if that exceeds the cap.
 * - Up to `MAX_WORKING` idle slots with background work do not count either, and are not evicted.
 * - While memory is short the cap is lower, which evicts idle slots and makes new runs wait.
 * - At most `maxStarting` processes are not yet ready.
 * - While runs queue to start and many processes are idle, a new one replaces the oldest of those.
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
  /** Ends the processes that pass the test, whether or not a run has them. */
  end(test: (slot: Pick<Slot, "conversation" | "sessionId">) => boolean): Promise<void>;
  /** Ends every process. All runs must be over. */
  close(): Promise<void>;
}

export interface Want {
  /** Without a conversation, the process becomes the spare when it is released. */
  conversation?: string | undefined;
  sessionId?: string | undefined;
  launch: Launch;
  /** Take the session's process if it has background work, even with an older launch. */
  adopt?: boolean | undefined;
  /** Whether a process that is already running may be used. One that may not is replaced. */
  accepts?(warm: Child): boolean;
}

export interface Lease {
  sessionId: string;
  child: Promise<Child>;
  /** Whether the process was started before it was asked for. */
  warm: boolean;
  /** Says whether the run waits for a person. Returns false if too many runs wait already. */
  setWaiting(waiting: boolean): boolean;
  release(keep: boolean): void;
}

interface Slot extends Want {
  sessionId: string;
  child: Promise<Child>;
  /** The value of `child`, once the process has been spawned. */
  process?: Child;
  state: "busy" | "idle" | "ending";
  /** Whether the slot's run is the first of a session. */
  opening?: boolean;
  /** Whether the slot's run waits for a person. */
  waiting?: boolean;
  /** Whether the slot's process has background work. */
  working?: boolean;
  starting: boolean;
  idleTimer?: NodeJS.Timeout;
}

interface Waiter extends Want {
  grant(lease: Lease | undefined): void;
}

/** Long enough for the run's answer to go out before a new process competes for the CPU. */
const SPARE_DELAY_MS = 25;

/** At about 30 MB of private memory for each process, each of these limits allows a gigabyte. */
const MAX_WAITING = 32;
const MAX_WORKING = 32;
/** In its first minute an idle process uses 1% of a core, so hundreds would starve the processes that are starting. */
const IDLE_PER_STARTING = 16;
const MEMORY_CHECK_MS = 2000;

const overlap = (a: Want, b: Want): boolean =>
  (a.conversation !== undefined && a.conversation === b.conversation) ||
  (a.sessionId !== undefined && a.sessionId === b.sessionId);

export function createPool(
  settings: Settings,
  launcher: Launcher,
  memory: { room?(): number; onShortage?(cap: number): void } = {},
): Pool {
  /** The least recently used slot comes first. */
  const slots = new Set<Slot>();
  const waiters = new Set<Waiter>();
  /** The processes that are exiting. Some have already lost their slot to a successor. */
  const exits = new Map<Slot, Promise<void>>();
  /** The launch of the last new session is the best guess at the next. */
  let likely: Launch | undefined;
  let spareTimer: NodeJS.Timeout | undefined;
  let spareMayEvict = false;
  let closed = false;
  let cap = settings.maxProcesses;
  let memoryTimer: NodeJS.Timeout | undefined;

  const all = (test: (slot: Slot) => boolean): Slot[] => [...slots].filter(test);
  const isSpare = (slot: Slot): boolean =>
    slot.conversation === undefined && slot.state !== "ending";
  const protectedByWork = (): Slot[] =>
    all(({ state, working }) => state === "idle" && working === true).slice(0, MAX_WORKING);
  const counted = (exempt: Slot[] = protectedByWork()): Slot[] =>
    all((slot) => !slot.waiting && !exempt.includes(slot));
  const idle = (): Slot[] => counted().filter(({ state }) => state === "idle");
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

  /** Opens a slot with a new process. Undefined if the pool is full and `evictable` is empty. */
  function open(want: Want, evictable: Slot[]): Slot | undefined {
    let victim: Slot | undefined;
    const room = cap - counted().length;
    if (room < 0 || all(({ starting }) => starting).length >= settings.maxStarting)
      return undefined;
    const rush = waiters.size > 1 && evictable.length >= IDLE_PER_STARTING * settings.maxStarting;
    if (room === 0 || rush) {
      victim = all(({ state }) => state === "ending")[0] ?? evictable[0];
      if (!victim) return undefined;
      retire(victim);
      slots.delete(victim);
    }
    const { conversation, launch, sessionId = randomUUID() } = want;
    const child = exitsOf((old) => old === victim || old.sessionId === sessionId).then(() =>
      launcher(launch, { id: sessionId, resume: want.sessionId !== undefined }),
    );
    const slot: Slot = { conversation, launch, sessionId, child, state: "idle", starting: true };
    slots.add(slot);
    const lost = (): void => retire(slot);
    void child.then((process) => follow(slot, process)).then(lost, lost);
    memoryTimer ??= setInterval(checkMemory, MEMORY_CHECK_MS).unref();
    return slot;
  }

  /** Keeps the slot up to date until its process has exited. */
  async function follow(slot: Slot, process: Child): Promise<void> {
    const { ready, exited, background } = process;
    slot.process = process;
    background.onChange(() => {
      const working = background.describe().length > 0;
      if (working === (slot.working ?? false)) return;
      slot.working = working;
      if (slot.state !== "idle") return;
      startIdleTimer(slot);
      dispatch();
    });
    await ready;
    slot.starting = false;
    dispatch();
    await exited;
  }

  function checkMemory(): void {
    const before = cap;
    const fit = counted().length + (memory.room ?? roomInMemory)();
    cap = Math.min(settings.maxProcesses, Math.max(fit, LEAST_PROCESSES));
    if (cap < before && cap < counted().length) memory.onShortage?.(cap);
    if (cap !== before) dispatch();
  }

  function startIdleTimer(slot: Slot): void {
    clearTimeout(slot.idleTimer);
    if (isSpare(slot) || slot.working) return;
    slot.idleTimer = setTimeout(() => {
      retire(slot);
      planSpare();
    }, settings.idleSeconds * 1000);
  }

  function serve(want: Want): Lease | undefined {
    const own = all((slot) => overlap(slot, want));
    if (own.some(({ state }) => state === "busy")) return undefined;
    const [warm] = all(
      (slot) =>
        slot.state === "idle" &&
        (want.sessionId === undefined ? isSpare(slot) : slot.sessionId === want.sessionId) &&
        (!slot.process || want.accepts?.(slot.process) !== false) &&
        ((want.adopt === true && slot.working === true) ||
          isDeepStrictEqual(slot.launch, want.launch)),
    );
    for (const slot of own) if (slot !== warm) retire(slot);
    const slot = warm ?? open(want, idle());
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
    if (waiting && all((other) => other.waiting === true).length >= MAX_WAITING) return false;
    slot.waiting = waiting;
    dispatch();
    return true;
  }

  function dispatch(): void {
    const excess = counted().filter(({ state }) => state !== "ending").length - cap;
    if (excess > 0) for (const slot of idle().slice(0, excess)) retire(slot);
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
      startIdleTimer(slot);
    }
    dispatch();
    const shareable = want.launch.inboxOf === undefined && !want.launch.profile.notes;
    if (keep && shareable && (slot.opening || !likely)) likely = want.launch;
    // Only a new session may evict a process for a spare. Otherwise, in a full pool, conversations
    // would keep losing their processes to spares that nobody uses.
    if (slot.opening && shareable) spareMayEvict = true;
    planSpare();
  }

  function planSpare(): void {
    if (settings.spare && !closed) spareTimer ??= setTimeout(addSpare, SPARE_DELAY_MS);
  }

  function addSpare(): void {
    const launch = likely;
    spareTimer = undefined;
    // The run that took the last spare gets the CPU first. The next spare is planned when that run ends.
    const opening = counted().filter((slot) => slot.state === "busy" && slot.opening);
    if (!launch || waiters.size > 0 || opening.length > 0) return;
    const mayEvict = spareMayEvict;
    spareMayEvict = false;
    for (const spare of all(isSpare)) {
      if (isDeepStrictEqual(spare.launch, launch)) return;
      retire(spare);
    }
    // The conversation that spoke last is likelier to speak next than a new one is.
    open({ launch }, mayEvict ? idle().slice(0, -1) : []);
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
    end: endAll,
    close(): Promise<void> {
      closed = true;
      clearTimeout(spareTimer);
      clearInterval(memoryTimer);
      return endAll(() => true);
    },
  };
}
