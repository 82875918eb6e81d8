import { createReadStream } from "node:fs";
import type { LastInput } from "@turnkeeper/core/adapter";
import { lineSplitter, parseJson } from "@turnkeeper/runner-kit";
import * as z from "zod";
import { flag, text } from "../protocol/messages.js";

/**
 * What the CLI would load from a session's file.
 *
 * Each row names its parent, and the CLI loads the chain that ends in the last row. It skips a torn
 * row, and bridges a missing parent without a word, so only the file can tell what was lost.
 */
export interface Contents {
  /** False if rows are missing before the last one. */
  intact: boolean;
  /** Its time is 0 if the chain has no input from a runner. */
  lastInput: LastInput;
}

const rowSchema = z.object({
  type: z.string(),
  subtype: text,
  uuid: text,
  parentUuid: text,
  logicalParentUuid: text,
  leafUuid: text,
  timestamp: text,
  promptSource: text,
  slug: text,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  attachment: z.object({ type: text, commandMode: text }).optional().catch(undefined),
  mcpMeta: z
    .object({ _meta: z.object({ "claude/endTurn": flag }) })
    .optional()
    .catch(undefined),
  message: z
    .object({
      model: text,
      stop_reason: text,
      content: z
        .array(z.object({ type: z.string(), text }))
        .or(z.string().transform((words) => [{ type: "text", text: words }]))
        .catch([]),
    })
    .optional()
    .catch(undefined),
});
type Row = z.infer<typeof rowSchema>;

/** What is known about a row, together with the chain that leads to it. */
interface Link {
  intact: boolean;
  /** The newest run that a runner started. The rows that follow its input keep `answered` up to date. */
  run: Run | undefined;
  /** Whether the row is part of that run, and not of a turn that somebody else began after it. */
  inRun: boolean;
}

interface Run extends LastInput {
  /** Whether a tool's result has asked the CLI to end the turn. */
  ending?: boolean | undefined;
  /** Whether the CLI has asked for a visible answer. The CLI asks once, and an empty answer leaves no row. */
  nudged?: boolean;
}

const ROOT: Link = { intact: true, run: undefined, inRun: false };
const LOST: Link = { ...ROOT, intact: false };

/** Reads piece by piece, so that a large file does not hold up the event loop. */
export async function readContents(path: string, signal?: AbortSignal): Promise<Contents> {
  const links = new Map<string, Link>();
  let tip: { row: Row; link: Link } | undefined;
  for await (const lines of readLines(path, 0, signal)) {
    for (const line of lines) {
      // Most of the file is bookkeeping, which is not worth parsing.
      if (!line.includes('"parentUuid"') && !line.includes('"leafUuid"')) continue;
      const row = parseRow(line);
      if (row?.uuid && !row.isSidechain && !links.has(row.uuid)) {
        tip = { row, link: follow(row, links) };
        links.set(row.uuid, tip.link);
      } else if (tip?.link.inRun && tip.link.run) {
        // Every block of a message has the stop reason, so only a torn row shows that more blocks followed.
        if (!row && line.includes('"role":"assistant"')) tip.link.run.answered = false;
        // A row may be saved before its stop reason has come. The CLI names its last row at exit.
        else if (row?.leafUuid === tip.row.uuid && isText(tip.row) && !tip.row.message?.stop_reason)
          tip.link.run.answered = true;
      }
    }
  }
  const { intact, run } = tip?.link ?? ROOT;
  return { intact, lastInput: { at: run?.at ?? 0, answered: run?.answered ?? false } };
}

/** Whether the row was written whole, after the file's first `start` bytes. */
export async function hasRow(path: string, start: number, uuid: string): Promise<boolean> {
  for await (const lines of readLines(path, start))
    if (lines.some((line) => line.includes(uuid) && parseRow(line)?.uuid === uuid)) return true;
  return false;
}

/** The names that the CLI gives the session's plan files. */
export async function findPlanNames(path: string): Promise<string[]> {
  const names = new Set<string | undefined>();
  for await (const lines of readLines(path, 0))
    for (const line of lines) if (line.includes('"slug"')) names.add(parseRow(line)?.slug);
  return [...names].filter((name) => name !== undefined);
}

function follow(row: Row, links: ReadonlyMap<string, Link>): Link {
  // A compaction begins a new chain, which is incomplete until its summary is saved.
  if (row.subtype === "compact_boundary")
    return { ...(links.get(row.logicalParentUuid ?? "") ?? LOST), intact: false };
  const parent = row.parentUuid ? (links.get(row.parentUuid) ?? LOST) : ROOT;
  if (row.isCompactSummary) return { ...parent, intact: true };

  const at = Date.parse(row.timestamp ?? "");
  if (isOurInput(row) && at) return { ...parent, run: { at, answered: false }, inRun: true };
  if (row.promptSource) return { ...parent, inRun: false };
  if (parent.inRun && parent.run) advance(parent.run, row);
  return parent;
}

function isOurInput({ promptSource, attachment, isMeta }: Row): boolean {
  // An input that came during a turn of the CLI's own may be saved as an attachment.
  if (attachment)
    return attachment.type === "queued_command" && attachment.commandMode === "prompt";
  return promptSource === "sdk" && !isMeta;
}

/** A run is answered if its newest row is one that ends a run. */
function advance(run: Run, row: Row): void {
  const [block] = row.message?.content ?? [];
  if (row.isApiErrorMessage || row.attachment?.type === "max_turns_reached") run.answered = true;
  else if (row.type === "assistant" && row.message?.model !== "<synthetic>") {
    run.ending = false;
    const last = (row.message?.stop_reason ?? "tool_use") !== "tool_use";
    run.answered = last && (isText(row) || run.nudged === true);
  } else if (block?.type === "tool_result") {
    run.ending ||= row.mcpMeta?._meta["claude/endTurn"];
    run.answered = run.ending ?? false;
  } else if (row.isMeta && block?.text?.includes("had no visible output")) {
    run.nudged = true;
    run.answered = true;
  } else if (block?.text?.startsWith("[Request interrupted by user")) run.answered = true;
}

const isText = ({ type, message }: Row): boolean =>
  type === "assistant" && message?.model !== "<synthetic>" && message?.content[0]?.type === "text";

const parseRow = (line: string): Row | undefined => parseJson(rowSchema, line);

export async function* readLines(
  path: string,
  start: number,
  signal?: AbortSignal,
): AsyncGenerator<string[]> {
  const split = lineSplitter();
  for await (const chunk of createReadStream(path, { encoding: "utf8", start, signal }))
    yield split(chunk);
  yield split("\n");
}
