// Says what an agent's tool call is, in the terms of the Runner port.

import { basename } from "node:path";
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { CallView, Tool } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { CHAT_SERVER } from "./tool-server.js";

export interface Description {
  tool: string;
  input: unknown;
  view: CallView | undefined;
  readOnly: boolean;
  /** The rule that would allow this very call from now on. */
  rule: string | undefined;
}

const STEPS: Readonly<Record<string, string>> = {
  read: "Reading",
  edit: "Editing",
  delete: "Deleting",
  move: "Moving",
  search: "Searching",
  execute: "Running a command",
  think: "Thinking",
  fetch: "Fetching a page",
};

const hasKind = ({ kind }: ToolCallUpdate): boolean => (kind ?? "other") !== "other";

/** A title may hold a whole command or input, so only its first word can name a tool. */
export const toolOf = (call: ToolCallUpdate): string =>
  call.name || (hasKind(call) && call.kind) || /^[\w./-]+/.exec(call.title ?? "")?.[0] || "tool";

/** A few words for the status post. */
export function stepOf({ kind, locations }: ToolCallUpdate): string | undefined {
  const step = STEPS[kind ?? ""];
  if (!["read", "edit", "delete", "move"].includes(kind ?? "")) return step;
  return `${step} ${locations?.[0] ? basename(locations[0].path) : "a file"}`;
}

/** Agents name an MCP tool `chat_message`, `mcp__chat__message` or `chat/message`, in a title or an id. */
const CHAT_TOOL = new RegExp(`^(?:mcp[_.]+|Tool: )?${CHAT_SERVER}[_./]+(.+)$`);

/**
 * Whether this is a call of one of the request's tools, which the engine records and asks about
 * itself. Give it the first report of the call, since a later title may be the model's own words.
 */
export function isChatTool(call: ToolCallUpdate, tools: readonly Tool[]): boolean {
  if (hasKind(call)) return false;
  const [name, title, id] = [call.name, call.title, call.toolCallId].map(
    (text) => CHAT_TOOL.exec(text ?? "")?.[1],
  );
  return tools.some((it) => it.name === (name ?? title) || id?.startsWith(`${it.name}__`));
}

export const textOf = ({ content }: ToolCallUpdate): string =>
  (content ?? [])
    .flatMap((it) => (it.type === "content" && it.content.type === "text" ? it.content.text : []))
    .join("\n");

const recordSchema = z.record(z.string(), z.unknown());
export const fieldsOf = ({ rawInput }: ToolCallUpdate): Record<string, unknown> =>
  recordSchema.safeParse(rawInput).data ?? {};

function commandView(call: ToolCallUpdate, work: string): CallView | undefined {
  const { command, description: _, ...rest } = fieldsOf(call);
  // An agent that gives no input has the command as the title, and its folder in the text.
  if (call.rawInput === undefined && call.title) {
    const details = textOf(call).replaceAll(work, ".");
    return { kind: "command", command: call.title, options: details ? { details } : undefined };
  }
  if (typeof command !== "string") return undefined;
  const options = Object.entries(rest).filter(([, value]) => value !== work);
  return { kind: "command", command, options: Object.fromEntries(options) };
}

function changeView({ content }: ToolCallUpdate): CallView | undefined {
  const [diff, ...others] = (content ?? []).filter((it) => it.type === "diff");
  if (!diff || others.length > 0) return undefined;
  return { kind: "change", path: diff.path, before: diff.oldText ?? "", after: diff.newText };
}

/** `work` is the session's working folder. */
export function describeCall(call: ToolCallUpdate, work: string): Description {
  const { kind, title, content } = call;
  const view = kind === "execute" ? commandView(call, work) : changeView(call);
  const fields = fieldsOf(call);
  return {
    tool: toolOf(call),
    input: Object.keys(fields).length > 0 ? fields : { title, content, input: call.rawInput },
    view,
    readOnly: kind === "read" || kind === "search",
    rule: view?.kind === "command" ? `execute(${view.command})` : undefined,
  };
}
