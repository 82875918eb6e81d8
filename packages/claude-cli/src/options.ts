import { availableParallelism } from "node:os";
import * as z from "zod";
import { processesThatFit } from "./process/memory.js";

/** The MCP server that carries a request's tools. The model sees them as `mcp__chat__NAME`. */
export const CHAT_SERVER = "chat";

export const toolName = ({ name }: { name: string }): string => `mcp__${CHAT_SERVER}__${name}`;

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

const mcpServersSchema = z
  .record(name, mcpServerSchema)
  .refine((servers) => !(CHAT_SERVER in servers), {
    error: `The name "${CHAT_SERVER}" is taken by the runner's own server. Choose another.`,
  });

/** The CLI skips a malformed rule without a word, which would leave the call allowed. */
const deniedToolsSchema = z
  .array(
    z.string().regex(/^([A-Z]\w*|mcp__[\w*-]+)(\(.+\))?$/s, {
      error: 'Write a tool\'s name, or a rule such as "Read(./.env)" or "Bash(git push *)".',
    }),
  )
  .default([]);

/** What sandboxed commands may reach beside the workspace, `readDirs` and the system's programs. */
const sandboxSchema = z.strictObject({
  read: z.array(name).default([]),
  write: z.array(name).default([]),
  hosts: z
    .array(
      z.string().regex(/^(\*\.)?[\w-]+(\.[\w-]+)*$/, {
        error: 'Write only the host\'s name, such as "github.com" or "*.github.com".',
      }),
    )
    .default([]),
});

const profileSchema = z
  .strictObject({
    /** The project's folder. Absent: each session has an empty folder of its own. */
    workspace: name.optional(),
    /** Gives each conversation a git worktree of the workspace, on a branch of its own. */
    worktrees: z.boolean().default(false),
    /** More folders that the file tools may read, but not change. */
    readDirs: z.array(name).default([]),
    /** `default` is Claude Code's name for `ask`. */
    permissionMode: z.enum(["ask", "default", "acceptEdits", "plan"]).default("ask"),
    sandbox: z.union([z.boolean(), sandboxSchema]).default(false),
    /** Runs the workspace's own hooks, MCP servers and settings. */
    trustProject: z.boolean().default(false),
    tools: z.array(name).optional(),
    allowedTools: z.array(name).optional(),
    /** Adds to the runner's own `deniedTools`. */
    deniedTools: deniedToolsSchema,
    mcpServers: mcpServersSchema.optional(),
  })
  .refine(({ trustProject, workspace }) => !trustProject || workspace !== undefined, {
    error: "trustProject needs a workspace. Name one, or remove trustProject.",
  })
  .refine(({ worktrees, workspace }) => !worktrees || workspace !== undefined, {
    error: "worktrees needs a workspace. Name one, or remove worktrees.",
  });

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
  /** Permission rules for the calls that are always refused, such as `Read(./.env)`. */
  deniedTools: deniedToolsSchema,
  mcpServers: mcpServersSchema.default({}),
  /** Sets of tools and folders that a request can choose by name. */
  profiles: z.record(name, profileSchema).default({}),
  /** The program's own data, config and keys. No profile may reach these paths. */
  protect: z.array(name).default([]),
  dir: name.default("./data"),
  configDir: name.optional(),
  maxProcesses: z.int().positive().default(processesThatFit),
  /** Starting a process is nearly all computation, so more starts at once only delay each other. */
  maxStarting: z
    .int()
    .positive()
    .default(() => Math.max(2, availableParallelism())),
  /** Ends a run in which the model keeps calling tools. Absent: 30, or 300 in a workspace. */
  maxModelCalls: z.int().positive().optional(),
  /** The files of a session that has ended are deleted this long after its last use. */
  keepSessionDays: z.number().positive().default(30),
  idleSeconds: seconds.default(600),
  stallSeconds: seconds.default(120),
  spare: z.boolean().default(true),
});

export type ClaudeCliOptions = z.input<typeof claudeCliOptionsSchema>;
export type Settings = z.output<typeof claudeCliOptionsSchema>;
