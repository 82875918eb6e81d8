import type { Hook, Report, Reporter, Runner, Store } from "@turnkeeper/core";
import { policySchema } from "@turnkeeper/core/internal";
import * as z from "zod";

/** Turns a voice message into text. */
export type Transcribe = (audio: {
  data: Uint8Array;
  mimeType: string | undefined;
  signal: AbortSignal;
}) => Promise<string>;

/** The options that are plain data, and so can come from a config file. */
export const autoReplySettingsSchema = policySchema.extend({
  shutdownSeconds: z.number().nonnegative().default(20),
});

const port = <Port>(method: string, error: string): z.ZodCustom<Port, Port> =>
  z.custom<Port>((value) => typeof Reflect.get(Object(value), method) === "function", { error });

const callback = <Callback>(): z.ZodCustom<Callback, Callback> =>
  z.custom<Callback>((value) => typeof value === "function", { error: "Expected a function." });

export const autoReplyOptionsSchema = autoReplySettingsSchema.extend({
  runner: port<Runner>("run", "Expected a runner, such as claudeCli()."),
  store: port<Store>("work", 'Expected a store, such as sqlite("./data").'),
  hooks: z
    .array(port<Hook>("sessionEnded", "Expected a hook, such as sessionMemory()."))
    .refine((hooks) => new Set(hooks.map(({ name }) => name)).size === hooks.length, {
      error: "Each hook needs a name of its own.",
    })
    .default([]),
  transcribe: callback<Transcribe>().optional(),
  /** Hears everything that the command would log. Without it, faults go to the console. */
  onEvent: callback<Reporter>().optional(),
});

export type AutoReplyOptions = z.input<typeof autoReplyOptionsSchema>;

function printFaults({ level, message, conversation }: Report): void {
  if (level !== "warn" && level !== "error") return;
  console.error(`turnkeeper: ${conversation === undefined ? "" : `${conversation}: `}${message}`);
}

/** A listener's own fault must not cost anyone an answer. */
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
