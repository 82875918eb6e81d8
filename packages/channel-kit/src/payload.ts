import * as z from "zod";

/** A field that counts as absent if it is malformed, so that the rest of its message still arrives. */
export const maybe = <T>(schema: z.ZodType<T>): z.ZodCatch<z.ZodOptional<z.ZodType<T>>> =>
  schema.optional().catch(undefined);

/** An array without its malformed items. */
export const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.array(maybe(item)).transform((items) => items.filter((one) => one !== undefined));
