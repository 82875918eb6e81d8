import { isAbsolute } from "node:path";
import * as z from "zod";

/** A timer cannot wait longer than this. */
const seconds = z.number().positive().max(2_000_000);

const homePath = z.string().refine((path) => !isAbsolute(path) && !path.split("/").includes(".."), {
  error: "Expected a path within the agent's home folder, such as .gemini/settings.json.",
});

export const acpOptionsSchema = z.strictObject({
  /** Names the agent in logs, and its folder under `dir`. */
  name: z.string().regex(/^[a-z\d][\w.-]*$/i, { error: "Use letters, digits, dots and dashes." }),
  /** The program and its arguments. No shell is used. */
  command: z.array(z.string()).refine(([program]) => program, {
    error: 'Give the program and then its arguments, such as ["opencode", "acp"].',
  }),
  /** The agent's variables, such as its key. It inherits almost none. */
  env: z.record(z.string(), z.string()).default({}),
  /** Files to write into the agent's home folder before each start. An object is written as JSON. */
  files: z.record(homePath, z.union([z.string(), z.record(z.string(), z.unknown())])).default({}),
  /** The folder under which each conversation gets its own home and working folder. */
  dir: z.string().min(1).default("./data"),
  /** Each conversation has a process of its own, and such a process takes about half a gigabyte. */
  maxProcesses: z.int().positive().default(4),
  /** How long a process is kept after its last run. */
  idleSeconds: seconds.default(600),
  /** How long the agent may say nothing while none of its tools runs. */
  stallSeconds: seconds.default(300),
});

export type AcpOptions = z.input<typeof acpOptionsSchema>;
export type Settings = z.output<typeof acpOptionsSchema>;
