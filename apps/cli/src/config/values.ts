import * as z from "zod";

export const nonEmpty = z
  .string()
  .trim()
  .min(1, { error: "This cannot be empty. Leave the key out." });

export const httpUrl = z
  .url({ protocol: /^https?$/, error: "Expected an http or https URL." })
  .transform((url) => url.replace(/\/+$/, ""));

export const token = z
  .string()
  .trim()
  .min(1, { error: "The token is empty. Paste the token, or name a variable that has it." })
  .refine((text) => !text.startsWith("$"), {
    error: `A variable needs braces, as in "\${NAME}".`,
  });
