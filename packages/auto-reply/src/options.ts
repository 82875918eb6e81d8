import type { Address, Hook, Report, Reporter, Runner, Store } from "@turnkeeper/core";
import { policySchema } from "@turnkeeper/core/internal";
import * as z from "zod";
import { type TurnInfo, toolsSchema, type UserTool } from "./user-tools.js";

/** Turns a voice message into text. */
export type Transcribe = (audio: {
  data: Uint8Array;
  mimeType: string | undefined;
  signal: AbortSignal;
}) => Promise<string>;

type Text = string | undefined | Promise<string | undefined>;

/** Gives text for the model to have in this turn alone. It is never journalled. */
export type TurnContext = (turn: TurnInfo) => Text;

/** Gives what the chat is to get in place of the assistant's `text`. `undefined` withholds it. */
export type BeforeSend = (text: string, reply: { address: Address; signal: AbortSignal }) => Text;

/** The options that are plain data, and so can come from a config file. */
export const autoReplySettingsSchema = policySchema.extend({
  shutdownSeconds: z.number().nonnegative().default(20),
});

const hasMethod = (value: unknown, name: string): boolean =>
  typeof Reflect.get(Object(value), name) === "function";

const port = <Port>(method: string, error: string): z.ZodCustom<Port, Port> =>
  z.custom<Port>((value) => hasMethod(value, method), { error });

const callback = <Callback>(): z.ZodCustom<Callback, Callback> =>
  z.custom<Callback>((value) => typeof value === "function", { error: "Expected a function." });

const runnerSchema = port<Runner>("run", "Expected a runner, such as claudeCli().");

export const autoReplyOptionsSchema = autoReplySettingsSchema.extend({
  /** Answers the chats that name no `agent`. Without it, the first of `agents` does. */
  runner: runnerSchema.optional(),
  /** The runners that a chat can choose by name, with its `agent`. */
  agents: z.record(z.string(), runnerSchema).default({}),
  /** Runners that no chat uses any more. They are only asked to erase what they still keep. */
  formerAgents: z.array(port<Pick<Runner, "forget">>("forget", "Expected a runner.")).default([]),
  store: port<Store>("work", 'Expected a store, such as sqlite("./data").').refine(
    (store) => hasMethod(store, "rewrite") && hasMethod(store, "finishErasure"),
    {
      error:
        "This store cannot erase. Give it the rewrite() and finishErasure() of the Store port.",
    },
  ),
  hooks: z
    .array(port<Hook>("sessionEnded", "Expected a hook, such as sessionMemory()."))
    .refine((hooks) => new Set(hooks.map(({ name }) => name)).size === hooks.length, {
      error: "Each hook needs a name of its own.",
    })
    .default([]),
  tools: toolsSchema,
  context: callback<TurnContext>().optional(),
  beforeSend: callback<BeforeSend>().optional(),
  transcribe: callback<Transcribe>().optional(),
  /** Gets every report that the command would log. Without a listener, faults go to the console. */
  onEvent: callback<Reporter>().optional(),
});

/** `Inputs` has each tool's input, so that each `run` is typed by its own schema. */
export type AutoReplyOptions<Inputs extends readonly unknown[] = readonly unknown[]> = Omit<
  z.input<typeof autoReplyOptionsSchema>,
  "tools"
> & { tools?: { [At in keyof Inputs]: UserTool<Inputs[At]> } | undefined };

function printFaults({ level, message, conversation }: Report): void {
  if (level !== "warn" && level !== "error") return;
  console.error(`turnkeeper: ${conversation === undefined ? "" : `${conversation}: `}${message}`);
}

/** Wraps a listener so that its own errors cannot cost anyone an answer. */
export function guarded(listener: Reporter = printFaults): Reporter {
  const complain = (error: unknown): void =>
    console.error("turnkeeper: the onEvent listener failed", error);
  return (report) => {
    try {
      const result: unknown = listener(report);
      if (result instanceof Promise) result.catch(complain);
    } catch (error) {
      complain(error);
    }
  };
}
