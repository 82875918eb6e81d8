// The type check is this file's test: nothing runs it.

import { type AutoReplyOptions, createAutoReply } from "@turnkeeper/auto-reply";
import { expectTypeOf } from "vitest";
import * as z from "zod";

declare const ports: Pick<AutoReplyOptions, "runner" | "store">;

createAutoReply({
  ...ports,
  tools: [
    {
      name: "order",
      description: "Each `run` is typed by its own schema, after defaults and transforms.",
      input: z.object({ id: z.string().transform(Number), speed: z.string().default("slow") }),
      run(input, { key }) {
        expectTypeOf(input).toEqualTypeOf<{ id: number; speed: string }>();
        return key;
      },
    },
    {
      name: "refund",
      description: "Its neighbour's schema does not leak in.",
      input: z.object({ cents: z.number() }),
      needsApproval: ({ cents }) => cents > 500,
      async run(input) {
        expectTypeOf(input).toEqualTypeOf<{ cents: number }>();
        return { text: "No.", isError: true };
      },
    },
  ],
});

createAutoReply({
  ...ports,
  // @ts-expect-error: a number is no result.
  tools: [{ name: "count", description: "Counts.", input: z.object({}), run: () => 1 }],
});
