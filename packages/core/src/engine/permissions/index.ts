// What the model may do without asking in this conversation: its mode, and the rules of Always allow.

import * as z from "zod";
import type { PermissionMode, Setup } from "../../ports/runner.js";
import { codeSpan } from "../../text/quote.js";
import { answer, type CommandCall, type CommandRow, namedId } from "../command.js";
import { entry, type Folds, type Formats, type Logs, line } from "../feature.js";
import type { State } from "../machine.js";
import type { Notice } from "../notices.js";
import type { Policy } from "../policy.js";
import type { Step } from "../step.js";

/** Each holds only under the profile that it was granted for. */
const profile = z.string().optional();
const modeShape = { mode: z.enum(["ask", "acceptEdits", "plan"]).optional(), profile };
const ruleShape = { rule: z.string(), profile };

export const entries = [
  entry("mode-set", modeShape),
  entry("rule-added", ruleShape),
  entry("rule-revoked", { rule: z.string() }),
];
export const formats: Formats = { "mode-set": 2, "rule-added": 2, "rule-revoked": 2 };

export const log: Logs = {
  "mode-set": ({ mode = "default" }) => line("info", `permission mode: ${mode}`, { mode }),
  "rule-added": () => line("info", "a rule was added"),
  "rule-revoked": () => line("info", "a rule was revoked"),
};

export const stateSchema = z.object({
  mode: z.object({ ...modeShape, seq: z.number() }).optional(),
  rules: z.array(z.object({ ...ruleShape, seq: z.number() })),
});
type Permissions = z.infer<typeof stateSchema>;

export const initial = (): Permissions => ({ rules: [] });
export const keeps = ({ permissions: { mode, rules } }: State): (number | undefined)[] =>
  [mode, ...rules].map((it) => it?.seq);

export const notices = {
  mode: "Mode: {mode}. Change it with `/mode ask`, `/mode edits`, `/mode plan` or `/mode default`.",
  rules:
    "Always allowed here:\n{rules}\n\nTo revoke one, send `/rules revoke ID`, or `/rules revoke all`.",
  noRules: "Nothing is always allowed here, beyond what my operator has set.",
  revoked: "Revoked. I will ask again, from my next turn on.",
};

const without = ({ rules }: Permissions, rule: string): Permissions["rules"] =>
  rules.filter((it) => it.rule !== rule);

export const fold: Folds = {
  "mode-set": ({ permissions }, { mode, profile, seq }) => ({
    permissions: { ...permissions, mode: { mode, profile, seq } },
  }),
  "rule-added": ({ permissions }, { rule, profile, seq }) => ({
    permissions: { ...permissions, rules: [...without(permissions, rule), { rule, profile, seq }] },
  }),
  "rule-revoked": ({ permissions }, { rule }) => ({
    permissions: { ...permissions, rules: without(permissions, rule) },
  }),
};

const rulesOf = ({ permissions }: State, policy: Policy): Permissions["rules"] =>
  permissions.rules.filter((it) => it.profile === policy.profile);

export function granted(state: State, policy: Policy): Pick<Setup, "mode" | "rules"> {
  const { mode } = state.permissions;
  const rules = rulesOf(state, policy).map(({ rule }) => rule);
  return {
    mode: mode?.profile === policy.profile ? mode?.mode : undefined,
    rules: rules.length > 0 ? rules : undefined,
  };
}

const MODES = new Map<string, PermissionMode | undefined>([
  ["ask", "ask"],
  ["edits", "acceptEdits"],
  ["acceptedits", "acceptEdits"],
  ["plan", "plan"],
  ["default", undefined],
]);
const WORDING = {
  ask: "ask first",
  acceptEdits: "accept edits",
  plan: "plan only",
  default: "default",
};

const modeNotice = (mode: PermissionMode | undefined): Notice => ({
  name: "mode",
  values: { mode: WORDING[mode ?? "default"] },
});

function setMode(call: CommandCall): Step {
  const { now: at, policy } = call.situation;
  const mode = MODES.get(namedId(call));
  return answer(call, modeNotice(mode), { type: "mode-set", at, mode, profile: policy.profile });
}

const named = (call: CommandCall): Permissions["rules"] =>
  rulesOf(call.state, call.situation.policy).filter(({ seq }) =>
    ["all", `r${seq}`].includes(namedId(call)),
  );

function showRules(call: CommandCall): Notice | undefined {
  if (call.request.command.argument)
    return named(call).length > 0 ? undefined : { name: "unknownId" };
  const lines = rulesOf(call.state, call.situation.policy).map(
    ({ seq, rule }) => `- r${seq}: ${codeSpan(rule)}`,
  );
  return lines.length > 0
    ? { name: "rules", values: { rules: lines.join("\n") } }
    : { name: "noRules" };
}

export const commands: readonly CommandRow[] = [
  {
    name: "mode",
    description: "Switch between asking, accepting edits and planning",
    argument: "mode",
    pattern: /^(accept\s+)?\S+$/i,
    show: (call) =>
      MODES.has(namedId(call))
        ? undefined
        : modeNotice(granted(call.state, call.situation.policy).mode),
    perform: setMode,
    grantsRights: true,
  },
  {
    name: "rules",
    description: "List what is always allowed, or revoke it",
    argument: "id",
    pattern: /^((revoke|delete|remove)\s+\S+|r\d+)$/i,
    show: showRules,
    perform: (call) =>
      answer(
        call,
        { name: "revoked" },
        ...named(call).map(({ rule }) => ({
          type: "rule-revoked" as const,
          at: call.situation.now,
          rule,
        })),
      ),
    grantsRights: true,
    urgent: true,
  },
];
