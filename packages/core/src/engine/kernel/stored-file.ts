import * as z from "zod";

/**
 * A file whose bytes the store has under `id`. Files with the same bytes have the same `digest`.
 */
export const storedFileSchema = z.object({
  name: z.string(),
  id: z.string(),
  digest: z.string(),
  bytes: z.number().optional(),
});

export type StoredFile = z.infer<typeof storedFileSchema>;
