// What the runner knows about the calls and results of Claude Code's tools, for the caller's record.

import * as z from "zod";
import { type Ask, text } from "./messages.js";

/** These tools change nothing outside the session. A shell command never counts, whatever it looks like. */
const READ_ONLY = new Set([
  ...["Read", "Glob", "Grep", "LSP", "WebFetch", "WebSearch", "ToolSearch", "TaskOutput"],
  ...["ListMcpResourcesTool", "ReadMcpResourceTool"],
  ...["AskUserQuestion", "EnterPlanMode", "ExitPlanMode"],
  ...["TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TodoWrite"],
]);
/** The `description` of these tools is the model's caption, which has no bearing on what the call does. */
const CAPTIONED = ["Bash", "Monitor", "Agent"];
/** The responses of these tools hold the whole file, which the model does not get. */
export const EDIT_TOOLS: readonly string[] = ["Edit", "Write", "NotebookEdit"];

/** An MCP tool only reads if its server says so. The CLI is asked each time, because a server's tools can change. */
export async function isReadOnly(tool: string, ask: Ask): Promise<boolean> {
  if (!tool.startsWith("mcp__")) return READ_ONLY.has(tool);
  const { mcpServers = [] } = (await ask({ subtype: "mcp_status" })) ?? {};
  // The CLI replaces punctuation in a name, so two tools can end up with the same one.
  const matches = mcpServers.flatMap((server) =>
    server.tools.filter(
      ({ name }) => `mcp__${server.name}__${name}`.replace(/[^\w-]/g, "_") === tool,
    ),
  );
  return matches.length > 0 && matches.every(({ annotations }) => annotations?.readOnly);
}

export function withoutCaption(tool: string, input: unknown): unknown {
  const fields = CAPTIONED.includes(tool) && z.looseObject({}).safeParse(input).data;
  if (!fields) return input;
  const { description: _caption, ...rest } = fields;
  return rest;
}

const blocksSchema = z.array(z.object({ type: z.string(), text }));
const reportSchema = z.object({ content: blocksSchema });
const commandSchema = z.object({ stdout: z.string(), stderr: z.string(), backgroundTaskId: text });

/** A hook gets a tool's response as data. This gives about the words that the model gets. */
export function resultText(tool: string, response: unknown): string {
  if (typeof response === "string") return response;
  if (EDIT_TOOLS.includes(tool)) return "The file was written.";
  const command = tool === "Bash" && commandSchema.safeParse(response).data;
  if (command) {
    const note = command.backgroundTaskId && "The command was left running in the background.";
    return [command.stdout, command.stderr, note].filter(Boolean).join("\n");
  }
  const blocks =
    blocksSchema.safeParse(response).data ?? reportSchema.safeParse(response).data?.content;
  if (blocks) return blocks.map((block) => block.text ?? `[${block.type}]`).join("\n");
  return JSON.stringify(response) ?? "";
}
