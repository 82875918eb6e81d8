// The few fixed sentences for which the script calls a tool. It understands nothing else.

import { PAY, SLOW_JOB } from "../stack/office.js";

const SECONDS: Readonly<Record<string, number>> = { second: 1, minute: 60, hour: 3600 };

/** The CLI refuses a question with more. */
const MOST_CHOICES = 4;

interface Errand {
  tool: string;
  sentence: RegExp;
  /** `parts` are the sentence's groups, and `told` is what the request holds from Ada. */
  input(parts: readonly string[], told: readonly string[]): unknown;
  /** What the script tells the chat about the tool's result. */
  report(result: string): string;
}

/** Reports the result as it is, unless the bot held the call back as a repeat. */
const unlessSkipped =
  (action: string): Errand["report"] =>
  (result) =>
    result.includes("was not run") ? `I tried to ${action} again, and was stopped.` : result;

const ERRANDS: readonly Errand[] = [
  {
    tool: "mcp__chat__schedule",
    sentence: /^remind me in (\d{1,6}) (second|minute|hour)s? to (.+)$/is,
    input: ([count, unit = "", what]) => ({
      at: new Date(Date.now() + Number(count) * (SECONDS[unit.toLowerCase()] ?? 1) * 1000),
      post: `Reminder: ${what}`,
    }),
    report: (result) =>
      result.startsWith("Scheduled") ? "I will remind you, even after a crash." : result,
  },
  {
    tool: "mcp__chat__remember",
    sentence: /^remember that (.+)$/is,
    input: ([text]) => ({ text }),
    report: (result) =>
      result.startsWith("Kept") ? "Kept, for later sessions too. See /memory." : result,
  },
  {
    tool: "AskUserQuestion",
    sentence: /^help me choose:? (.+) or (.+)$/i,
    input(parts) {
      const labels = new Set(parts.flatMap((part) => part.split(/,? or |, */)).filter(Boolean));
      const options = [...labels]
        .slice(0, MOST_CHOICES)
        .map((label) => ({ label, description: "" }));
      const question = "Which will it be?";
      return { questions: [{ question, header: "Choice", options, multiSelect: false }] };
    },
    report(result) {
      const [, chosen] = /"="(?:@\S+ )?(.*?)"(?:\.|$)/s.exec(result) ?? [];
      return chosen ? `You chose ${chosen}.` : "The question went unanswered.";
    },
  },
  {
    tool: "mcp__chat__message",
    sentence: /^send me my notes(?: as a file)?$/i,
    input(_, told) {
      const text = ["# What you told me", ...told.map((line) => `- ${line}`), ""].join("\n");
      return { text: "", final: false, files: [{ name: "notes.md", text }] };
    },
    report: () => "Those are your notes.",
  },
  {
    tool: PAY,
    sentence: /^pay invoice #?(\d{1,9})$/i,
    input: ([invoice]) => ({ invoice: Number(invoice) }),
    report: unlessSkipped("pay"),
  },
  {
    tool: SLOW_JOB,
    sentence: /^start a slow job$/i,
    input: () => ({}),
    report: unlessSkipped("start the job"),
  },
];

/** The call that a message asks for, if it is one of the sentences. */
export function callFor(
  message: string,
  told: readonly string[] = [],
): { tool: string; input: unknown } | undefined {
  const text = message.replace(/ +/g, " ").replace(/[\s.!?]+$/, "");
  for (const { tool, sentence, input } of ERRANDS) {
    const parts = sentence.exec(text)?.slice(1);
    if (parts) return { tool, input: input(parts, told) };
  }
  return undefined;
}

export const reportOn = (tool: string, result: string): string =>
  ERRANDS.find((errand) => errand.tool === tool)?.report(result) ?? result;
