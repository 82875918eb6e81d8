import * as z from "zod";
import { type EntriesOf, entry, NO_WORDS } from "../kernel/entry.js";
import { type Logs, line } from "../kernel/log.js";

/** Each holds only under the profile that it was granted for. */
const profile = z.string().optional();

export const modeShape = { mode: z.enum(["ask", "acceptEdits", "plan"]).optional(), profile };

export const ruleShape = { rule: z.string(), profile };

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
