import * as z from "zod";

/** A file whose bytes the store has under `id`. `digest` tells whether two are the same. */
export const storedFileSchema = z.object({ name: z.string(), id: z.string(), digest: z.string() });

export type StoredFile = z.infer<typeof storedFileSchema>;
