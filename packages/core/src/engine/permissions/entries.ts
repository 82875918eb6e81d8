import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

/** A mode or a rule holds only under the runner and the profile that it was granted for. */
export const grantShape = {
  profile: z.string().optional(),
  /** Journal formats 1 and 2 did not record the runner, so their grants hold under any. */
  runner: z.string().optional(),
};
export type Grant = z.infer<z.ZodObject<typeof grantShape>>;

export const modeShape = { mode: z.enum(["ask", "acceptEdits", "plan"]).optional(), ...grantShape };

export const ruleShape = {
  rule: z.string(),
  /** The host that the rule lets commands connect to. */
  host: z.string().optional(),
  /** A process that has been given the rule keeps it, so revoking the rule must end that process. */
  lasting: z.boolean().optional(),
  ...grantShape,
};

export const entries = [
  entry("mode-set", modeShape, NO_WORDS),
  entry("rule-added", ruleShape, NO_WORDS),
  entry("rule-revoked", { rule: z.string() }, NO_WORDS),
];
export type PermissionEntry = EntriesOf<typeof entries>;

export const log: Logs<PermissionEntry> = {
  "mode-set": ({ mode = "default" }) => line("info", `permission mode: ${mode}`, { mode }),
  "rule-added": () => line("info", "a rule was added"),
  "rule-revoked": () => line("info", "a rule was revoked"),
};
