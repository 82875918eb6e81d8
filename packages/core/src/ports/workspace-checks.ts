import * as z from "zod";
import { check } from "./checks.js";
import type { Workspaces } from "./workspaces.js";

type Answers = { [Name in keyof Workspaces]: Awaited<ReturnType<Workspaces[Name]>> };

const changesSchema = z.object({
  files: z.array(
    z.object({
      path: z.string(),
      change: z.enum(["added", "modified", "deleted", "renamed"]),
      from: z.string().optional(),
      lines: z.object({ added: z.number(), removed: z.number() }).optional(),
    }),
  ),
  hidden: z.number(),
  leftOut: z.array(z.string()),
});
const planSchema = changesSchema
  .extend({ conflicts: z.array(z.string()), recovery: z.string().optional() })
  .optional();

const SCHEMAS: { [Name in keyof Answers]: z.ZodType<Answers[Name]> } = {
  status: z.object({
    project: z.string(),
    repository: z.object({ branch: z.string(), changedFiles: z.number() }).optional(),
  }),
  begin: z.object({ isWorktree: z.boolean() }).optional(),
  end: z.boolean(),
  diff: changesSchema.extend({ patch: z.instanceof(Uint8Array).optional() }).optional(),
  planUndo: planSchema,
  undo: planSchema,
};

export const checkWorkspace = <Name extends keyof Answers>(
  name: Name,
  answer: unknown,
): Answers[Name] => check(`The workspace's ${name}`, SCHEMAS[name], answer);
