import type { RunEvent } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { NOT_PERMITTED, type PermissionCall } from "./control.js";
import { flag, text } from "./messages.js";
import type { Access } from "./permissions.js";

/** What it takes to put one of the CLI's requests for permission to a person. */
export interface Asking {
  call: PermissionCall;
  access: Access;
  /** Whether questions, plans and rules are wanted. */
  agent: boolean;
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

const EDIT_TOOLS = ["Edit", "Write", "NotebookEdit"];
/** The CLI asks for these reasons whatever the rules say. */
const BEYOND_RULES = ["safetyCheck", "mode", "rule"];

export function askPerson(asking: Asking): void {
  const { tool_name: tool, input } = asking.call.request;
  const form = tool === "AskUserQuestion" ? questionsSchema.safeParse(input).data : undefined;
  if (asking.agent && form) askQuestions(asking, form, []);
  else if (asking.agent && tool === "ExitPlanMode") askAboutPlan(asking);
  else askPermission(asking);
}

function askPermission({ call, access, agent, emit, close }: Asking): void {
  const rules = agent ? rulesFor(call.request) : [];
  emit({
    type: "permission",
    tool: call.request.tool_name ?? "",
    input: call.request.input,
    ...(rules.length > 0 && { rules }),
    respond(allow, { always, reason } = {}): void {
      if (!close()) return;
      if (!allow) call.deny(reason ? `${NOT_PERMITTED} The reason: ${reason}` : NOT_PERMITTED);
      else if (always) void access.add(rules).then(() => call.allow());
      else call.allow();
    },
  });
}

/** One after another. Once one goes unanswered, nobody is there for the rest. */
function askQuestions(
  asking: Asking,
  form: z.infer<typeof questionsSchema>,
  answers: readonly [question: string, answer: string][],
): void {
  const finish = (): void => {
    const updatedInput = { ...form, answers: Object.fromEntries(answers) };
    if (asking.close()) asking.call.allow({ updatedInput });
  };
  const next = form.questions[answers.length];
  let answered = false;
  if (!next) finish();
  else
    asking.emit({
      type: "question",
      text: next.question,
      choices: next.options.map(({ label, description }) => ({ label, description })),
      multiple: next.multiSelect ?? false,
      respond(answer): void {
        if (answered || !asking.isOpen()) return;
        answered = true;
        if (answer === undefined) finish();
        else askQuestions(asking, form, [...answers, [next.question, answer]]);
      },
    });
}

function askAboutPlan({ call, access, emit, close }: Asking): void {
  const setMode = { type: "setMode", mode: access.afterPlan, destination: "session" };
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
  // For an edit in the working folder it suggests a mode, which could not be listed or revoked.
  if (EDIT_TOOLS.includes(tool))
    return suggestions.map(({ type }) => type).join() === "setMode" ? ["Edit(./**)"] : [];
  return suggestions
    .filter(({ type, behavior }) => type === "addRules" && behavior === "allow")
    .flatMap(({ rules = [], destination }) =>
      // With a command that reads a file, it also suggests opening that file's whole folder.
      rules.filter(({ toolName }) => toolName === tool || destination !== "session"),
    )
    .map(({ toolName, ruleContent }) =>
      ruleContent ? `${toolName}(${ruleContent.replace(/[\\()]/g, "\\$&")})` : toolName,
    );
}
