// A tool call as a person can judge it. All of its input is shown, but the model's own caption.

import { diffLines } from "diff";
import * as z from "zod";
import { clip, codeBlock, codeSpan, spellOut } from "../../text/quote.js";

const commandSchema = z.looseObject({ command: z.string() });
const editSchema = z.looseObject({
  file_path: z.string(),
  old_string: z.string(),
  new_string: z.string(),
});
const writeSchema = z.looseObject({ file_path: z.string(), content: z.string() });

/** Finding the shortest diff is quadratic, so past this many changes all lines count as changed. */
const MOST_CHANGES = 500;

function diff(before: string, after: string): string {
  const changes = diffLines(before, after, { maxEditLength: MOST_CHANGES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return changes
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
  rest?: object;
}

function piecesOf(tool: string, input: unknown): Pieces {
  const bash = tool === "Bash" && commandSchema.safeParse(input).data;
  if (bash) {
    const { command, description: _, ...rest } = bash;
    return { body: command, language: "sh", rest };
  }
  const edit = tool === "Edit" && editSchema.safeParse(input).data;
  if (edit) {
    const { file_path: path, old_string, new_string, ...rest } = edit;
    return { path, body: diff(old_string, new_string), language: "diff", rest };
  }
  const write = tool === "Write" && writeSchema.safeParse(input).data;
  if (write) {
    const { file_path: path, content, ...rest } = write;
    return {
      path,
      body: content.replace(/\n$/, "").replace(/^|(?<=\n)/g, "+"),
      language: "diff",
      rest,
    };
  }
  return { body: JSON.stringify(input, null, 2) ?? "null", language: "json" };
}

/** About what a phone shows at once. */
const SHORT_CHARS = 1200;
const SHORT_LINES = 30;

/** `short` is for a long call: its beginning, and a file with the whole. */
export function showCall(
  tool: string,
  input: unknown,
): { whole: string; short?: { text: string; file: { name: string; text: string } } } {
  const { path, body, language, rest = {} } = piecesOf(tool, input);
  const options = Object.entries(rest)
    .filter(([, value]) => value !== false)
    .map(([name, value]) => codeSpan(`${name}: ${JSON.stringify(value)}`));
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
