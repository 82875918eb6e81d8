import type { Button } from "../../ports/channel.js";
import type { RunEvent } from "../../ports/runner.js";
import { clip, codeSpan } from "../../text/quote.js";
import { SECOND } from "../../time.js";
import { fill } from "../kernel/settings.js";
import type { OutFile } from "../outbox/entries.js";
import { fitsInFile } from "../outbox/parts.js";
import { turnFile, turnReply } from "../outbox/replies.js";
import { grantFor, holdsFor } from "../permissions/granted.js";
import { openTurn, type Turn } from "../turn/state.js";
import type { Form } from "./entries.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { QuestionSettings } from "./settings.js";
import { showCall } from "./show-call.js";
import { type Answer, REPEAT_LABELS } from "./state.js";

/** How an earlier call ended, of which a new one is the exact repeat. */
export type Repeat = "finished" | "interrupted" | "timedOut";

export type Permission = Extract<RunEvent, { type: "permission" }> & {
  repeat?: Repeat | undefined;
};
export type Asking = Permission | Extract<RunEvent, { type: "question" | "plan" }>;

type Unaskable = "no-admins" | "not-addressed" | "too-many";
type SettledReason = "pressed" | "timeout" | "interrupted" | Unaskable;

export const settle = (
  approval: string,
  allowed: boolean,
  reason: SettledReason,
  at: number,
): NewEntry => ({
  type: "approval-settled",
  at,
  approval,
  allowed,
  reason,
});

interface Post {
  form: Omit<Form, "digest">;
  text: string;
  file?: OutFile | undefined;
  /** Each button's action, and its label. */
  buttons: [string, string][];
}

const MOST_BUTTONS = 9;
const LABEL_CHARS = 60;
const LONG_PLAN = 6000;

const REPEAT_NOTICES = {
  finished: "hasRun",
  interrupted: "mayHaveRun",
  timedOut: "tookTooLong",
} as const;

/** The command itself, if it is short enough to stand in a sentence. */
const shortCommand = ({ view }: Permission): string | undefined =>
  view?.kind === "command" && /^.{1,80}$/.test(view.command) ? view.command : undefined;

function postOf(event: Asking, situation: Situation): Post {
  const word = (name: keyof QuestionSettings["notices"], values = {}): string =>
    fill(situation.policy.notices[name], values);
  const paragraphs = (...texts: (string | false | undefined)[]): string =>
    texts.filter(Boolean).join("\n\n");
  if (event.type === "question") {
    const { text, choices, multiple } = event;
    const lines = choices.map(
      ({ label, description }) => `- **${label}**${description ? `: ${description}` : ""}`,
    );
    const labels = choices.map(({ label }) => label);
    const buttons = labels
      .slice(0, MOST_BUTTONS)
      .map((label, at): [string, string] => [String(at), clip(label.trim(), LABEL_CHARS) || "…"]);
    return {
      form: { kind: "choice", choices: labels, multiple },
      text: paragraphs(text, lines.join("\n"), word(multiple ? "chooseSeveral" : "chooseOne")),
      buttons: multiple || buttons.length === 0 ? [...buttons, ["allow", "Done"]] : buttons,
    };
  }
  if (event.type === "plan") {
    const isLong = event.text.length > LONG_PLAN && fitsInFile(event.text, situation);
    return {
      form: { kind: "plan" },
      text: paragraphs(isLong ? word("restInFile") : event.text, word("plan")),
      file: isLong ? { name: "plan.md", text: event.text } : undefined,
      buttons: [
        ["allow", "Approve"],
        ["deny", "Send back"],
      ],
    };
  }
  const { view } = event;
  const { whole, short } = showCall(event.input, view);
  const cut = short && fitsInFile(short.file.text, situation) ? short : undefined;
  if (event.repeat) {
    const command = shortCommand(event);
    // A yes also stands for the call's permission, so the post shows all that an approval would.
    const isShown = command !== undefined && Object.keys(view?.options ?? {}).length === 0;
    return {
      form: { kind: "approval", isRepeat: true },
      text: paragraphs(
        word(REPEAT_NOTICES[event.repeat], { call: codeSpan(command ?? event.tool) }),
        !isShown && (cut?.text ?? whole),
        cut && word("restInFile"),
      ),
      file: cut?.file,
      buttons: [
        ["allow", REPEAT_LABELS.allow],
        ["deny", REPEAT_LABELS.deny],
      ],
    };
  }
  const rules = event.rules?.length ? [...event.rules] : undefined;
  const lasting = (rules && event.lasting) || undefined;
  const host = view?.kind === "network" ? view.host : undefined;
  const always: Post["buttons"] = rules && !lasting ? [["always", "Always allow"]] : [];
  return {
    form: { kind: "approval", rules, host, lasting },
    text: paragraphs(
      host === undefined
        ? word("approval", { tool: event.tool, input: cut?.text ?? whole })
        : word("network", { host: whole }),
      cut && word("restInFile"),
      rules &&
        word(lasting ? "lastingYes" : "alwaysAdds", { rules: rules.map(codeSpan).join(", ") }),
    ),
    file: cut?.file,
    buttons: [["allow", "Allow"], ...always, ["deny", "Deny"]],
  };
}

function unaskable(
  { kind, senders }: Turn,
  event: Asking,
  { policy, openQuestions }: Situation,
): Unaskable | undefined {
  const hasApprover = policy.admins.length + policy.approvers.length > 0;
  if (!hasApprover && (event.type !== "question" || senders.length === 0)) return "no-admins";
  if (kind !== "user_request") return "not-addressed";
  // Each open question keeps a process waiting.
  const isOver = senders.every(({ id }) => openQuestions(id) >= policy.limits.openQuestions);
  return senders.length > 0 && isOver ? "too-many" : undefined;
}

/**
 * Puts a run's question to the chat, as `shown`, which is the event without its secrets. If nobody
 * can be asked, the question is denied at once.
 */
export function ask(
  state: State,
  event: Asking,
  situation: Situation,
  digestOf: (value: unknown) => string,
  shown: Asking = event,
): { id: string; entries: NewEntry[] } {
  const { now: at, policy } = situation;
  const turn = openTurn(state);
  const { form, text, file, buttons: actions } = postOf(shown, situation);
  // Two calls that differ only in a secret look alike, but a yes to one is no yes to the other.
  const raw = postOf(event, situation);
  const digest = digestOf([raw.text, raw.file]);
  const expiresAt = Math.ceil(at + policy.limits.approvalSeconds * SECOND);
  const known = state.questions.find(
    (it) => it.isOrphan && it.digest === digest && (!it.askedBy || holdsFor(it.askedBy, situation)),
  );
  // A question that expired meanwhile is asked afresh, because its buttons already say it is over.
  if (known && (known.answer || known.expiresAt > at))
    return {
      id: known.id,
      entries: [{ type: "approval-resumed", at, approval: known.id, expiresAt }],
    };

  // A restored journal uses its numbers again. The time keeps an older button from answering this.
  const id = `${turn.id}.${turn.replies}.${at}`;
  const reason = unaskable(turn, event, situation);
  if (reason) return { id, entries: [settle(id, false, reason, at)] };
  const tool = event.type === "permission" ? event.tool : event.type;
  const buttons = actions.map(
    ([action, label]): Button => ({ label, value: `tk:${action}:${id}` }),
  );
  const files = file ? [turnFile(turn, "approval", file, at)] : [];
  const post = turnReply({ ...turn, replies: turn.replies + files.length }, "approval", text, at);
  return {
    id,
    entries: [
      ...(known ? [settle(known.id, false, "interrupted", at)] : []),
      {
        type: "approval-asked",
        at,
        approval: id,
        tool,
        expiresAt,
        form: { ...form, digest, askedBy: grantFor(situation) },
      },
      ...files,
      { ...post, buttons },
    ],
  };
}

const UNANSWERED = "Nobody in the chat has answered this.";

const WHY_UNANSWERED: Readonly<Partial<Record<string, string>>> = {
  timeout: "Nobody in the chat answered in time.",
  "no-admins": "This bot has no admin who could be asked.",
  "not-addressed": "Nobody addressed you in this turn, so the chat was not asked.",
  "too-many": "The person who asked has too many questions open already.",
} satisfies Partial<Record<SettledReason, string>>;

/** Passes the answer to the waiting run. `answer` is absent if nobody gave one, for this `reason`. */
export function respond(event: Asking, answer: Answer | undefined, reason = ""): void {
  const unanswered = WHY_UNANSWERED[reason] ?? UNANSWERED;
  const { allow = false, always = false, text } = answer ?? { text: unanswered };
  if (event.type === "question") event.respond(answer?.text);
  else if (event.type === "plan") event.respond(allow, text);
  else event.respond(allow, { always, reason: text });
}
