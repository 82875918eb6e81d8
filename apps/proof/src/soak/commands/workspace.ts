// The commands of the soak, and the files that they append to. A task is a few steps, and each step
// is one command. The task's file has what happened to its steps, in the order in which it happened.

import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { z } from "zod";

const STEPS_PER_TASK = 5;

/** A command waits before or after its effect for as long as the soak keeps a file there. */
const SCRIPT = `step=$1
note() { echo "$1 $step $$" >> "tasks/\${step%.*}"; }
hold() {
  [ -e "holds/$step.$1" ] && note held
  while [ -e "holds/$step.$1" ]; do sleep 0.05; done
}
note began
hold before
note effect
hold after
note ended
echo "Did step $step."
`;

export const ALLOWED_COMMANDS = "Bash(sh step.sh *)";

export const commandOf = (step: string): string => `sh step.sh ${step}`;

/** The first step whose command the text has. */
export const stepIn = (text: string): string | undefined =>
  /sh step\.sh (\d+\.\d+)/.exec(text)?.[1];

export const stepsOf = (task: number): string[] =>
  Array.from({ length: STEPS_PER_TASK }, (_, index) => `${task}.${index + 1}`);

export const taskOf = (step: string): number => Number.parseInt(step, 10);

const eventSchema = z.object({
  /** The model notes `called`, the admin `yes` and `skip`, and the command itself all the others. */
  what: z.enum(["called", "yes", "skip", "began", "held", "effect", "ended"]),
  step: z.string(),
  /** The command's process id, or else the time in epoch milliseconds. */
  value: z.coerce.number(),
});
export type StepEvent = z.infer<typeof eventSchema>;

export interface Workspace {
  dir: string;
  note(what: "called" | "yes" | "skip", step: string): void;
  events(task: number): StepEvent[];
  /** Makes the step's command wait at that point, until the returned function is called. */
  hold(step: string, point: "before" | "after"): () => void;
}

/** All nodes work in this one folder, which stands for the world that commands change. */
export function createWorkspace(dir: string): Workspace {
  for (const folder of ["tasks", "holds"]) mkdirSync(join(dir, folder), { recursive: true });
  writeFileSync(join(dir, "step.sh"), SCRIPT);
  const fileOf = (task: number): string => join(dir, "tasks", String(task));
  return {
    dir,
    note: (what, step) => appendFileSync(fileOf(taskOf(step)), `${what} ${step} ${Date.now()}\n`),
    events(task: number): StepEvent[] {
      const text = existsSync(fileOf(task)) ? readFileSync(fileOf(task), "utf8") : "";
      return Array.from(text.matchAll(/^(\S+) (\S+) (\S+)\n/gm), ([, what, step, value]) =>
        eventSchema.parse({ what, step, value }),
      );
    },
    hold(step: string, point: "before" | "after"): () => void {
      const file = join(dir, "holds", `${step}.${point}`);
      writeFileSync(file, "");
      return () => rmSync(file, { force: true });
    },
  };
}
