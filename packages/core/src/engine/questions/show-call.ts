// Shows a tool call so that a person can judge it: the runner's view of it, or else its whole input.

import { diffLines } from "diff";
import type { CallView } from "../../ports/runner.js";
import { clip, codeBlock, codeSpan, spellOut } from "../../text/quote.js";

/** Finding the shortest diff is quadratic, so past this many changes all lines count as changed. */
const MOST_CHANGES = 500;

function diff(before: string, after: string): string {
  const changes = diffLines(before, after, { maxEditLength: MOST_CHANGES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return changes
    .filter(({ value }) => value !== "")
    .flatMap(({ value, added, removed }) => {
      const mark = added ? "+" : removed ? "-" : " ";
      return value
        .replace(/\n$/, "")
        .split("\n")
        .map((line) => `${mark}${line}`);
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
