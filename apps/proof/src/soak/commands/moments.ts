// Offers the moments in and around a command for a kill, and watches the commands that a kill leaves.

import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../../random.js";
import { commandLines } from "../node.js";
import { type Conversation, type Moment, type Stage, tally, within } from "../stage.js";
import { commandOf, taskOf, type Workspace } from "./workspace.js";

type Where = Omit<Moment, "kind">;

/** About as long as a step takes, so kills also fall between a journal entry and its command. */
const STEP_MS = 80;
/** A command that nobody ends goes on this long after the kill, in half of the cases. */
const OUTLIVES_MS = 200;
const HOLD_MS = 40_000;

interface Hold extends Where {
  step: string;
  release(): void;
  /** The command's process, once a kill has come while the command waited. */
  leftPid?: number;
}

export interface Moments {
  /** The model has been asked, so the turn is going on. */
  noteRequest(where: Where): void;
  /** The model is about to call this step's command. */
  noteCall(step: string, where: Where): void;
}

export function createMoments(stage: Stage, workspace: Workspace): Moments {
  const random = seeded(stage.seed + 6);
  const holds = new Map<Conversation, Hold>();

  async function offerDuring(step: string, where: Where): Promise<void> {
    const release = workspace.hold(step, random.pick(["before", "after"] as const));
    const hold: Hold = { ...where, step, release };
    holds.set(where.conversation, hold);
    const earlier = workspace.events(taskOf(step)).length;
    const heldPid = (): number | undefined =>
      workspace
        .events(taskOf(step))
        .slice(earlier)
        .find(({ what }) => what === "held")?.value;
    const isOver = (): boolean => holds.get(where.conversation) !== hold;
    await within(HOLD_MS, stage, () => isOver() || heldPid() !== undefined);
    if (isOver()) return;
    const pid = heldPid();
    if (!pid || !isRunning(pid, step)) return release();
    if (!(await stage.onMoment?.({ kind: "mid-command", ...where }))) return release();
    hold.leftPid = pid;
    if (random.chance(0.5)) return;
    await sleep(OUTLIVES_MS);
    if (!isOver()) release();
  }

  async function offerAround(where: Where): Promise<void> {
    await sleep(random.below(STEP_MS));
    await stage.onMoment?.({ kind: "around a command", ...where });
  }

  function fail(error: unknown): void {
    if (!stage.signal.aborted) stage.violations.push({ kind: "run", text: String(error) });
  }

  stage.signal.addEventListener("abort", () => {
    for (const { release } of holds.values()) release();
  });

  return {
    noteRequest({ conversation, node }: Where): void {
      const hold = holds.get(conversation);
      if (!hold) return;
      holds.delete(conversation);
      if (hold.leftPid && isRunning(hold.leftPid, hold.step)) {
        const text = `${conversation.id}: the turn went on while step ${hold.step} still ran`;
        // A node cannot end another machine's processes.
        if (node === hold.node) stage.violations.push({ kind: "left running", text });
        else tally(stage, "Left running", "commands, when another node went on with the turn");
      }
      hold.release();
    },
    noteCall(step: string, where: Where): void {
      if (stage.awaitedMoment === "mid-command") offerDuring(step, where).catch(fail);
      if (stage.awaitedMoment === "around a command") offerAround(where).catch(fail);
    },
  };
}

const isRunning = (pid: number, step: string): boolean =>
  commandLines().some(([other, line]) => other === pid && line.includes(commandOf(step)));
