import type { Address, Sender, ToolResult } from "@turnkeeper/core";
import { describeError, type EngineTool, MOST_FILES, TOOLS } from "@turnkeeper/core/internal";
import * as z from "zod";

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
  /** An admin must press Allow before the tool runs. If the function throws, the chat is asked. */
  needsApproval?: boolean | ApprovalRule<Input> | undefined;
  /** Running the same call again is harmless, so after a crash it runs again without a question. */
  repeatable?: boolean | undefined;
  run(input: Input, call: ToolCall): string | UserToolResult | Promise<string | UserToolResult>;
}

// Taken from a method, so that a tool with any input still counts as a `UserTool<unknown>`.
type ApprovalRule<Input> = { rule(input: Input): boolean | Promise<boolean> }["rule"];

export interface UserToolResult extends ToolResult {
  /** Posted in the chat. The model also sees those that are pictures: PNG, JPEG, GIF or WebP. */
  files?: readonly ResultFile[] | undefined;
}

type ResultFile = { name: string; text: string } | { name: string; data: Uint8Array };

/** A row of the table of tools: one of Turnkeeper's own, or the user's `own`. */
export type OfferedTool = EngineTool | (Omit<EngineTool, "run"> & { own: UserTool });

const bytes = z.custom<Uint8Array>((data) => data instanceof Uint8Array);
const fileSchema = z.union([
  z.object({ name: z.string(), text: z.string() }),
  z.object({ name: z.string(), data: bytes }),
]);
const resultSchema = z.object({
  text: z.string(),
  isError: z.boolean().default(false),
  endsRun: z.boolean().default(false),
  images: z.array(z.object({ mimeType: z.string(), data: bytes })).default([]),
  files: z.array(fileSchema).max(MOST_FILES).default([]),
});

/** The API refuses a picture of over 5 MB in base64, and then the session that holds the picture. */
const MOST_PICTURE_BYTES = 3_750_000;

function asPicture(file: ResultFile): NonNullable<ToolResult["images"]> {
  const type = /\.(png|jpe?g|gif|webp)$/i.exec(file.name)?.[1]?.toLowerCase();
  if (!type || !("data" in file) || file.data.length === 0) return [];
  if (file.data.length > MOST_PICTURE_BYTES) return [];
  return [{ mimeType: `image/${type === "jpg" ? "jpeg" : type}`, data: file.data }];
}

export type CheckedResult = ToolResult & { files: readonly ResultFile[] };

/** Checks what a tool's `run` returned, and shows the model the pictures among its files. */
export function checkResult(returned: unknown): CheckedResult {
  const { data } = resultSchema.safeParse(
    typeof returned === "string" ? { text: returned } : returned,
  );
  if (!data)
    throw new Error(
      `Its run() must return a string, or { text, files } with up to ${MOST_FILES} files, each { name, text } or { name, data }.`,
    );
  const { images: given, ...result } = data;
  const images = [...given, ...result.files.flatMap(asPicture)];
  return images.length > 0 ? { ...result, images } : result;
}

const isFunction = (value: unknown): boolean => typeof value === "function";

// A key such as a misspelt safeguard must not be ignored, or the tool would run without it.
const toolSchema = z.strictObject({
  // The API allows 64 characters, and the runner puts a prefix before the name.
  name: z.string().regex(/^[\w-]{1,48}$/, { error: "Use up to 48 letters, digits, _ and -." }),
  description: z.string().trim().min(1),
  input: z.instanceof(z.ZodType, { error: "Expected a schema of zod 4, such as z.object({})." }),
  needsApproval: z
    .custom((rule) => typeof rule === "boolean" || isFunction(rule), {
      error: "Expected true, false or a function of the input.",
    })
    .optional(),
  repeatable: z.boolean().optional(),
  run: z.custom(isFunction, { error: "Expected a function." }),
});

function rowOf(tool: UserTool, context: z.RefinementCtx): OfferedTool {
  const refuse = (message: string, ...path: PropertyKey[]): never => {
    context.addIssue({ code: "custom", message, path });
    return z.NEVER;
  };
  const [issue] = toolSchema.safeParse(tool).error?.issues ?? [];
  if (issue) return refuse(issue.message, ...issue.path);
  try {
    const { $schema: _, ...schema } = z.toJSONSchema(tool.input, { io: "input" });
    return schema.type === "object"
      ? { name: tool.name, description: tool.description, inputSchema: schema, own: tool }
      : refuse("Expected z.object({ … }).", "input");
  } catch (error) {
    return refuse(`The model cannot give this input: ${describeError(error)}`, "input");
  }
}

/** Gives the whole table of tools: Turnkeeper's own, and then the user's. */
export const toolsSchema = z
  .array(z.custom<UserTool>().transform(rowOf))
  .default([])
  .transform((own, context): OfferedTool[] => {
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
