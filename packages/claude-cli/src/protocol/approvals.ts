import type { RunEvent } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { NOT_PERMITTED, type PermissionCall } from "./control.js";
import { type ReadText, viewOf } from "./describe.js";
import { flag, text } from "./messages.js";
import { EDIT_TOOLS } from "./own-tools.js";
import type { Permissions } from "./permissions.js";

/** What it takes to put one of the CLI's requests for permission to a person. */
export interface Approval {
  call: PermissionCall;
  permissions: Permissions;
  /** Whether questions, plans and rules are wanted. */
  agent: boolean;
  readText: ReadText;
  emit(event: RunEvent): void;
  /** Whether the call still waits for an answer. */
  isOpen(): boolean;
  /** Closes the call, and says whether it was open. */
  close(): boolean;
}

const questionsSchema = z.looseObject({
  questions: z.array(
    z.looseObject({
      question: z.string(),
      multiSelect: flag,
      options: z.array(z.looseObject({ label: z.string(), description: text })).default([]),
    }),
  ),
});
const planSchema = z.object({ plan: text });

/** The CLI asks for these reasons whatever the rules say. */
const BEYOND_RULES = ["safetyCheck", "mode", "rule"];

/**
 * The CLI asks before it loads a skill that would widen the model's rights. A yes would let the calls
 * in its `allowed-tools` run unasked, and the request does not name them, so nobody could judge it.
 */
const READ_THE_SKILL =
  "This skill is not loaded here, because it could let tools run without approval. If the project has it, read .claude/skills/NAME/SKILL.md or .claude/commands/NAME.md, and follow that file. Its calls are then approved like any other.";

export function askPerson(approval: Approval): void {
  const { tool_name: tool, input } = approval.call.request;
  const form = tool === "AskUserQuestion" ? questionsSchema.safeParse(input).data : undefined;
  if (approval.agent && form) askQuestions(approval, form, []);
  else if (approval.agent && tool === "ExitPlanMode") askAboutPlan(approval);
  else if (tool !== "Skill") void askPermission(approval);
  else if (approval.close()) approval.call.deny(READ_THE_SKILL);
}

async function askPermission(approval: Approval): Promise<void> {
  const { call, permissions, agent, readText, emit, isOpen, close } = approval;
  const { tool_name: tool = "", input } = call.request;
  const view = await viewOf(tool, input, readText);
  if (!isOpen()) return;
  // Once the sandbox may connect to a host, the process never asks about that host again.
  const lasting = view?.kind === "network";
  const rules = lasting ? [`WebFetch(domain:${view.host})`] : agent ? rulesFor(call.request) : [];
  emit({
    type: "permission",
    ...(call.started && { call: call.started.id }),
    tool,
    input,
    ...(view && { view }),
    ...(rules.length > 0 && { rules }),
    ...(lasting && { lasting }),
    respond(allow, { always, reason } = {}): void {
      if (!close()) return;
      if (allow && lasting) permissions.noteIrrevocable(rules);
      if (!allow) call.deny(reason ? `${NOT_PERMITTED} The reason: ${reason}` : NOT_PERMITTED);
      else if (always) void permissions.add(rules).then(() => call.allow());
      else call.allow();
    },
  });
}

/** Asks the questions one at a time. If one goes unanswered, nobody is there, so the rest are skipped. */
function askQuestions(
  approval: Approval,
  form: z.infer<typeof questionsSchema>,
  answers: readonly [question: string, answer: string][],
): void {
  const finish = (): void => {
    const updatedInput = { ...form, answers: Object.fromEntries(answers) };
    if (approval.close()) approval.call.allow({ updatedInput });
  };
  const next = form.questions[answers.length];
  let answered = false;
  if (!next) finish();
  else
    approval.emit({
      type: "question",
      text: next.question,
      choices: next.options.map(({ label, description }) => ({ label, description })),
      multiple: next.multiSelect ?? false,
      respond(answer): void {
        if (answered || !approval.isOpen()) return;
        answered = true;
        if (answer === undefined) finish();
        else askQuestions(approval, form, [...answers, [next.question, answer]]);
      },
    });
}

function askAboutPlan({ call, permissions, emit, close }: Approval): void {
  const setMode = { type: "setMode", mode: permissions.afterPlan, destination: "session" };
  emit({
    type: "plan",
    text: planSchema.safeParse(call.request.input).data?.plan ?? "",
    respond(approved, feedback): void {
      if (!close()) return;
      if (approved) call.allow({ updatedPermissions: [setMode] });
      else call.deny(`The plan was not approved.${feedback ? ` The reason: ${feedback}` : ""}`);
    },
  });
}

/** The CLI's suggestions, written as rules. None if a rule would not let this call through. */
function rulesFor(request: PermissionCall["request"]): string[] {
  const { tool_name: tool = "", permission_suggestions: suggestions = [] } = request;
  if (
    request.suppress_always_allow_rule ||
    BEYOND_RULES.includes(request.decision_reason_type ?? "")
  )
    return [];
  // For an edit in the working folder the CLI suggests a mode, which could not be listed or revoked.
  if (EDIT_TOOLS.includes(tool))
    return suggestions.map(({ type }) => type).join() === "setMode" ? ["Edit(./**)"] : [];
  return suggestions
    .filter(({ type, behavior }) => type === "addRules" && behavior === "allow")
    .flatMap(({ rules = [], destination }) =>
      // With a command that reads a file, the CLI also suggests opening that file's whole folder.
      rules.filter(({ toolName }) => toolName === tool || destination !== "session"),
    )
    .map(({ toolName, ruleContent }) =>
      ruleContent ? `${toolName}(${ruleContent.replace(/[\\()]/g, "\\$&")})` : toolName,
    );
}
