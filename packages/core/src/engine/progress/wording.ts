import type { Task } from "../../ports/runner.js";
import { clip, codeSpan } from "../../text/quote.js";
import { MINUTE, SECOND } from "../../time.js";
import type { Moment } from "../kernel/environment.js";
import { fill } from "../kernel/settings.js";
import type { ProgressSettings } from "./settings.js";

export interface Activity {
  /** When the run first used a tool, or last had a question answered. */
  since: number;
  step: string;
  /** The agent is summarising its session, which people would take for a hang. */
  isCompacting?: boolean;
  tasks: readonly Task[];
  /** The step or the tasks have changed since the status post was last written. */
  isNews: boolean;
  /** When the status post was last written. */
  shownAt: number;
}

const LINE_CHARS = 80;
const MOST_TASKS = 12;
const MARKS: Record<Task["status"], string> = { pending: "☐", running: "▶", done: "☑" };

export function wordStatus(
  { step, tasks, isCompacting }: Activity,
  startedAt: number,
  { now, policy }: Moment<ProgressSettings>,
): string {
  const ms = now - startedAt;
  const time = `${ms < MINUTE ? "" : `${Math.floor(ms / MINUTE)} min `}${Math.floor((ms % MINUTE) / SECOND)} s`;
  const open = tasks.findIndex(({ status }) => status !== "done");
  const first = Math.max(0, Math.min(open < 0 ? Infinity : open - 2, tasks.length - MOST_TASKS));
  const lines = tasks
    .slice(first, first + MOST_TASKS)
    .map(({ title, status }) => `${MARKS[status]} ${codeSpan(clip(title, LINE_CHARS))}`);
  const notice = policy.notices[isCompacting ? "compacting" : "working"];
  return [fill(notice, { time, step: codeSpan(clip(step, LINE_CHARS)) }), ...lines].join("\n");
}
