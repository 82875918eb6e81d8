// What the model may do without asking in this conversation: its mode, and the rules of Always allow.

import type { PermissionMode } from "../../ports/runner.js";
import { codeSpan } from "../../text/quote.js";
import { confirmSetting } from "../commands/confirm.js";
import { type CommandRow, namedId } from "../kernel/command.js";
import type { Folds } from "../kernel/feature.js";
import { fill } from "../kernel/settings.js";
import type { Step } from "../kernel/step.js";
import { answer } from "../queue/answer.js";
import { granted, grantFor, rulesInForce } from "./granted.js";
import type { Call, NewEntry, Situation, State } from "./needs.js";
import type { Permissions } from "./state.js";

export { entries, log } from "./entries.js";
export { notices } from "./settings.js";
export { initial, stateSchema } from "./state.js";

export const keeps = ({ permissions: { mode, rules } }: State): (number | undefined)[] =>
  [mode, ...rules].map((it) => it?.seq);

const without = ({ rules }: Permissions, rule: string): Permissions["rules"] =>
  rules.filter((it) => it.rule !== rule);

export const fold: Folds<State, NewEntry> = {
  "mode-set": ({ permissions }, { type: _, ...mode }) => ({
    permissions: { ...permissions, mode },
  }),
  "rule-added": ({ permissions }, { type: _, ...added }) => ({
    permissions: { ...permissions, rules: [...without(permissions, added.rule), added] },
  }),
  "rule-revoked"({ permissions }, { rule, at }) {
    const wasLasting = permissions.rules.some((it) => it.rule === rule && it.lasting);
    const rules = without(permissions, rule);
    return { permissions: { ...permissions, rules, ...(wasLasting && { lastingRevokedAt: at }) } };
  },
};

const listedRules = ({ state, situation }: Call): Permissions["rules"] =>
  rulesInForce(state.permissions, situation);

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

const modeNotice = ({ situation }: Call, mode: PermissionMode | undefined): string =>
  fill(situation.policy.notices.mode, { mode: WORDING[mode ?? "default"] });

function setMode(call: Call): Step<NewEntry> {
  const { now: at } = call.situation;
  const mode = MODES.get(namedId(call));
  return answer(call, confirmSetting(call, modeNotice(call, mode)), {
    type: "mode-set",
    at,
    mode,
    ...grantFor(call.situation),
  });
}

const named = (call: Call): Permissions["rules"] =>
  listedRules(call).filter(({ seq }) => ["all", `r${seq}`].includes(namedId(call)));

function showRules(call: Call): string | undefined {
  const { notices } = call.situation.policy;
  if (call.request.command.argument) return named(call).length > 0 ? undefined : notices.unknownId;
  const lines = listedRules(call).map(({ seq, rule, host }) => {
    if (host === undefined) return `- r${seq}: ${codeSpan(rule)}`;
    return `- r${seq}: ${fill(notices.networkRule, { host: codeSpan(host) })} (${codeSpan(rule)})`;
  });
  return lines.length > 0 ? fill(notices.rules, { rules: lines.join("\n") }) : notices.noRules;
}

export const commands: readonly CommandRow<State, Situation>[] = [
  {
    name: "mode",
    description: "Switch between asking, accepting edits and planning",
    argument: "mode",
    pattern: /^(accept\s+)?\S+$/i,
    show: (call) =>
      MODES.has(namedId(call))
        ? undefined
        : modeNotice(call, granted(call.state, call.situation).mode),
    perform: setMode,
    passesTurn: true,
    grantsRights: true,
  },
  {
    name: "rules",
    description: "List what is always allowed, or revoke it",
    argument: "id",
    pattern: /^((revoke|delete|remove)\s+\S+|r\d+)$/i,
    show: showRules,
    perform: (call): Step<NewEntry> =>
      answer(
        call,
        call.situation.policy.notices.revoked,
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
