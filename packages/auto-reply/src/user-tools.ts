import type { Address, Sender, ToolResult } from "@turnkeeper/core";
import {
  describeError,
  type EngineTool,
  invalidInput,
  openTurn,
  TOOLS,
} from "@turnkeeper/core/internal";
import * as z from "zod";
import { supervise } from "./calls/supervise.js";

/** The turn that one of your functions is called for. None of it comes from the model. */
export interface TurnInfo {
  address: Address;
  /** Whose messages the turn answers. Empty for a turn that your program started. */
  senders: readonly Sender[];
  /** Aborts when the turn is stopped, or the call has taken too long. */
  signal: AbortSignal;
}

export interface ToolCall extends TurnInfo {
  /** Unique to this call, and the same if a rerun after a crash makes it with the same input. */
  key: string;
}

/** A function of yours that the model can call. */
export interface UserTool<Input = unknown> {
  name: string;
  description: string;
  /** A zod object. The model sees it as JSON Schema, and `run` gets only input that has passed it. */
  input: z.ZodType<Input>;
  run(input: Input, call: ToolCall): string | ToolResult | Promise<string | ToolResult>;
}

const resultSchema = z.union([
  z.string().transform((text) => ({ text })),
  z.object({ text: z.string(), isError: z.boolean().optional(), endsRun: z.boolean().optional() }),
]);

function toRow(tool: UserTool, inputSchema: EngineTool["inputSchema"]): EngineTool {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema,
    run: (given, { state, situation, address, signal: stop, key }) =>
      supervise(
        "It",
        situation.policy.limits.toolSeconds,
        async (signal) => {
          const { data, error } = await tool.input.safeParseAsync(given);
          if (error) return invalidInput(error);
          const senders = structuredClone(openTurn(state).senders);
          const call = { address: { ...address }, senders, key: key(given), signal };
          const result = resultSchema.safeParse(await tool.run(data, call));
          if (result.error) throw new Error("Its run() must return a string, or { text }.");
          return result.data;
        },
        stop,
      ),
  };
}

// A key such as a misspelt safeguard must not be ignored, or the tool would run without it.
const toolSchema = z.strictObject({
  // The API allows 64 characters, and the runner puts a prefix before the name.
  name: z.string().regex(/^[\w-]{1,48}$/, { error: "Use up to 48 letters, digits, _ and -." }),
  description: z.string().trim().min(1),
  input: z.instanceof(z.ZodType, { error: "Expected a schema of zod 4, such as z.object({})." }),
  run: z.custom((run) => typeof run === "function", { error: "Expected a function." }),
});

function rowOf(tool: UserTool, context: z.RefinementCtx): EngineTool {
  const refuse = (message: string, ...path: PropertyKey[]): never => {
    context.addIssue({ code: "custom", message, path });
    return z.NEVER;
  };
  const [issue] = toolSchema.safeParse(tool).error?.issues ?? [];
  if (issue) return refuse(issue.message, ...issue.path);
  try {
    const { $schema: _, ...schema } = z.toJSONSchema(tool.input, { io: "input" });
    return schema.type === "object"
      ? toRow(tool, schema)
      : refuse("Expected z.object({ … }).", "input");
  } catch (error) {
    return refuse(`The model cannot give this input: ${describeError(error)}`, "input");
  }
}

/** Gives the whole table of tools: Turnkeeper's own, and then the user's. */
export const toolsSchema = z
  .array(z.custom<UserTool>().transform(rowOf))
  .default([])
  .transform((own, context): EngineTool[] => {
    // A user's tool replaces a built-in tool of the same name, if that one can be turned off.
    const builtIn = TOOLS.filter(
      ({ name, setting }) => !setting || !own.some((it) => it.name === name),
    );
    const rows = [...builtIn, ...own];
    const duplicate = rows.find(({ name }, at) => rows.findIndex((it) => it.name === name) !== at);
    if (duplicate)
      context.addIssue(`There is a tool named "${duplicate.name}" already. Choose another name.`);
    return rows;
  });
