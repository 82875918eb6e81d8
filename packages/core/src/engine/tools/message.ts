import * as z from "zod";
import { isAlreadySent } from "../../delivery/settle.js";
import { visibleText } from "../../delivery/visible.js";
import type { StoredFile } from "../kernel/stored-file.js";
import { type ToolRow, toolError } from "../kernel/tool.js";
import { MOST_FILES, newFileReplies, turnReply } from "../outbox/replies.js";
import { hasSpoken } from "../steering/answer.js";
import { openTurn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";

const inputSchema = z.object({
  text: z.string(),
  final: z.unknown().optional(),
  files: z.unknown().optional(),
});
const filesSchema = z
  .array(
    z.union([
      // A path is tried first, because a text beside a path is a caption and not the file's content.
      z.object({ path: z.string().min(1) }),
      z.object({ name: z.string(), text: z.string() }),
    ]),
  )
  .max(MOST_FILES)
  .nullish();

function send(
  state: State,
  text: string,
  files: StoredFile[],
  final: boolean,
  now: number,
): NewEntry[] {
  const turn = openTurn(state);
  const isNew = text !== "" && !isAlreadySent(text, turn.sends);
  const entries: NewEntry[] = isNew ? [turnReply(turn, "tool", text, now)] : [];
  entries.push(...newFileReplies({ ...turn, replies: turn.replies + entries.length }, files, now));
  // A final call with nothing to show ends the run, but cannot stand in for an answer.
  if (final && (entries.length > 0 || hasSpoken(turn)))
    entries.push({ type: "finalized", at: now });
  return entries;
}

function outcome(isEmpty: boolean, entries: readonly NewEntry[]): string {
  if (entries.some((it) => it.type === "screened" && it.verdict === "withheld"))
    return "The operator's application withheld this. The chat did not get it.";
  if (entries.some(({ type }) => type === "reply")) return "Posted.";
  return isEmpty ? "Nothing to post." : "The chat has this already.";
}

const string = { type: "string" };

export const messageTool: ToolRow<State, Situation> = {
  name: "message",
  description: "Post a message in the current chat.",
  inputSchema: {
    type: "object",
    properties: {
      text: { type: "string", description: "Markdown." },
      final: { type: "boolean", description: "True ends your turn. False for a progress update." },
      files: {
        type: "array",
        description: "Files to attach: each a path, or a name and text.",
        items: { type: "object", properties: { path: string, name: string, text: string } },
      },
    },
    required: ["text", "final"],
  },
  async run(input, { state, commit, withFiles }) {
    const { data } = inputSchema.safeParse(input);
    if (!data) return toolError("Nothing was posted: `text` must be a string.");
    const { data: files, error } = filesSchema.safeParse(data.files);
    if (error)
      return toolError(
        `Nothing was posted: \`files\` takes up to ${MOST_FILES} of { path } or { name, text }.`,
      );
    const final = data.final === true || data.final === "true";
    const text = visibleText(data.text);
    const { entries } = await withFiles(files ?? [], (stored) =>
      commit((state, { now }) => ({ entries: send(state, text, stored, final, now) })),
    );
    const isEmpty = text === "" && !files?.length;
    return { text: outcome(isEmpty, entries), endsRun: final || state.phase === "answered" };
  },
};
