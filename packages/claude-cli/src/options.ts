import * as z from "zod";

/** The MCP server that carries a request's tools. The model sees them as `mcp__chat__NAME`. */
export const CHAT_SERVER = "chat";

const name = z.string().min(1);
const strings = z.record(z.string(), z.string());
// A timer cannot count much further than 24 days.
const seconds = z.number().positive().max(2_000_000);

const mcpServerSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("stdio").optional(),
    command: name,
    args: z.array(z.string()).optional(),
    env: strings.optional(),
  }),
  z.strictObject({ type: z.enum(["http", "sse"]), url: name, headers: strings.optional() }),
]);

export const claudeCliOptionsSchema = z.strictObject({
  command: name.default("claude"),
  model: name.optional(),
  account: name.default("default"),
  /** Wins over the runner's own variables. An empty value unsets one. */
  env: strings.default({}),
  /** The CLI's own tools, such as `Read`. */
  tools: z.array(name).default([]),
  /** Permission rules for the calls that need no approval, such as `Bash(git log *)`. */
  allowedTools: z.array(name).default([]),
  mcpServers: z
    .record(name, mcpServerSchema)
    .refine((servers) => !(CHAT_SERVER in servers), {
      error: `The name "${CHAT_SERVER}" is taken by the runner's own server. Choose another.`,
    })
    .default({}),
  dir: name.default("./data"),
  configDir: name.optional(),
  maxProcesses: z.int().positive().default(8),
  /** Ends a run in which the model keeps calling tools. */
  maxModelCalls: z.int().positive().default(30),
  idleSeconds: seconds.default(600),
  stallSeconds: seconds.default(120),
  spare: z.boolean().default(true),
});

export type ClaudeCliOptions = z.input<typeof claudeCliOptionsSchema>;
export type Settings = z.output<typeof claudeCliOptionsSchema>;
