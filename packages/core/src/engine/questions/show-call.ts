// Shows a tool call so that a person can judge it: the runner's view of it, or else its whole input.

import { diffLines } from "diff";
import type { CallView } from "../../ports/runner.js";
import { clip, codeBlock, codeSpan, spellOut } from "../../text/quote.js";

/** Finding the shortest diff is quadratic, so past this many changes all lines count as changed. */
const MOST_CHANGES = 500;

const CONTEXT_LINES = 3;

/** Of a run of unchanged lines, gives those that are next to a change. */
function nearChanges(lines: string[], followsChange: boolean, precedesChange: boolean): string[] {
  const first = followsChange ? lines.slice(0, CONTEXT_LINES) : [];
  const last = precedesChange ? lines.slice(-CONTEXT_LINES) : [];
  return lines.length > first.length + last.length + 1 ? [...first, "@@", ...last] : lines;
}

function diff(before: string, after: string): string {
  const changes = diffLines(before, after, { maxEditLength: MOST_CHANGES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return changes
    .filter(({ value }) => value !== "")
    .flatMap(({ value, added, removed }, at, all) => {
      const mark = added ? "+" : removed ? "-" : " ";
      const lines = value
        .replace(/\n$/, "")
        .split("\n")
        .map((line) => `${mark}${line}`);
      return mark === " " ? nearChanges(lines, at > 0, at < all.length - 1) : lines;
    })
    .join("\n");
}

interface Pieces {
  path?: string;
  body: string;
  language: "sh" | "diff" | "json";
}

function piecesOf(
  input: unknown,
  view: Exclude<CallView, { kind: "network" }> | undefined,
): Pieces {
  switch (view?.kind) {
    case "command":
      return { body: view.command, language: "sh" };
    case "change":
      return { path: view.path, body: diff(view.before, view.after), language: "diff" };
    case undefined:
      return { body: JSON.stringify(input, null, 2) ?? "null", language: "json" };
  }
}

/** About what a phone shows at once. */
const SHORT_CHARS = 1200;
const SHORT_LINES = 30;

/** Gives the call as Markdown. A long call also gets `short`: its beginning, and a file with all of it. */
export function showCall(
  input: unknown,
  view: CallView | undefined,
): { whole: string; short?: { text: string; file: { name: string; text: string } } } {
  const options = Object.entries(view?.options ?? {}).map(([name, value]) =>
    codeSpan(`${name}: ${JSON.stringify(value)}`),
  );
  if (view?.kind === "network") return { whole: [codeSpan(view.host), ...options].join(" ") };
  const { path, body, language } = piecesOf(input, view);
  const around = (shown: string): string =>
    [...(path === undefined ? [] : [codeSpan(path)]), codeBlock(shown, language), ...options].join(
      "\n",
    );
  const lines = body.split("\n", SHORT_LINES + 1);
  const start = clip(lines.fill("…", SHORT_LINES).join("\n"), SHORT_CHARS);
  if (start === body) return { whole: around(body) };
  const file = { name: language === "diff" ? "change.diff" : "call.txt", text: spellOut(body) };
  return { whole: around(body), short: { text: around(start), file } };
}
