import * as z from "zod";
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
  tasks: readonly Task[];
  /** Whether the status post lacks the present step or tasks, and when it last changed. */
  isNews: boolean;
  shownAt: number;
}

const LINE_CHARS = 80;
const MOST_TASKS = 12;
const MARKS: Record<Task["status"], string> = { pending: "☐", running: "▶", done: "☑" };

const text = z.string().optional().catch(undefined);
const inputSchema = z
  .object({ description: text, file_path: text, pattern: text, command: text })
  .catch({});

export function describeStep(tool: string, input: unknown): string {
  const { description, file_path: path, pattern, command } = inputSchema.parse(input);
  // A command's arguments may hold a secret.
  const detail =
    description ??
    path?.split("/").at(-1) ??
    pattern ??
    /^[\w./-]+(?=\s|$)/.exec(command ?? "")?.[0];
  return clip([tool.replace(/^mcp__/, ""), detail].filter(Boolean).join(": "), LINE_CHARS);
}

export function wordStatus(
  { step, tasks }: Activity,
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
  return [fill(policy.notices.working, { time, step: codeSpan(step) }), ...lines].join("\n");
}
