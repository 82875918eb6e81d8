// Talk from before Turnkeeper. Only `recall` reads it, and its `at` is when it was said.

import * as z from "zod";
import { entry, type Formats } from "../feature.js";

export const entries = [
  entry("imported", {
    role: z.enum(["user", "assistant"]),
    speaker: z.string().optional(),
    text: z.string(),
  }),
];

export const formats: Formats = { imported: 2 };
