// Turns a call of one of Claude Code's tools into terms that a chat can show.

import type { CallView } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { text } from "./messages.js";

/** The name under which the sandbox asks whether a command may connect to a host. */
const NETWORK_TOOL = "SandboxNetworkAccess";

/**
 * `name` is the file's path in the working folder, or its whole path if it lies outside. `text` is ""
 * if there is no such file, and absent if the file must not be shown.
 */
export type ReadText = (path: string) => Promise<{ name: string; text: string | undefined }>;

const commandSchema = z.looseObject({ command: z.string() });
const editSchema = z.looseObject({
  file_path: z.string(),
  old_string: z.string(),
  new_string: z.string(),
});
const writeSchema = z.looseObject({ file_path: z.string(), content: z.string() });
const networkSchema = z.looseObject({ host: z.string() });
const stepSchema = z
  .object({ description: text, file_path: text, pattern: text, command: text })
  .catch({});

/** A view holds all of the input but the model's caption of a command, which could mislead. */
export async function viewOf(
  tool: string,
  input: unknown,
  readText: ReadText,
): Promise<CallView | undefined> {
  const shell = ["Bash", "Monitor"].includes(tool) && commandSchema.safeParse(input).data;
  if (shell) {
    const { command, description: _caption, ...rest } = shell;
    return { kind: "command", command, ...optionsOf(rest) };
  }
  const edit = tool === "Edit" && editSchema.safeParse(input).data;
  if (edit) {
    const { file_path, old_string: before, new_string: after, ...rest } = edit;
    const { name: path, text } = await readText(file_path);
    const change = inFile(text ?? "", { before, after }, rest.replace_all === true);
    return { kind: "change", path, ...change, ...optionsOf(rest) };
  }
  const write = tool === "Write" && writeSchema.safeParse(input).data;
  if (write) {
    const { file_path, content: after, ...rest } = write;
    const { name: path, text: before } = await readText(file_path);
    if (before === undefined) rest.overwrites = "an existing file that cannot be shown";
    return { kind: "change", path, before: before ?? "", after, ...optionsOf(rest) };
  }
  const network = tool === NETWORK_TOOL && networkSchema.safeParse(input).data;
  if (network) {
    const { host, ...rest } = network;
    return { kind: "network", host, ...optionsOf(rest) };
  }
  return undefined;
}

interface Replacement {
  before: string;
  after: string;
}

/** Widens an edit to its whole file, so that it can be shown with the lines around it. */
function inFile(text: string, edit: Replacement, replacesAll: boolean): Replacement {
  // The CLI matches a passage whatever the file's line ends are.
  const before = text.replaceAll("\r\n", "\n");
  const pieces = edit.before === "" ? [] : before.split(edit.before);
  const isExact = replacesAll ? pieces.length > 1 : pieces.length === 2;
  return isExact ? { before, after: pieces.join(edit.after) } : edit;
}

/** The CLI fills in `false` for each switch that the model left out. */
function optionsOf(rest: object): Pick<CallView, "options"> {
  const given = Object.entries(rest).filter(([, value]) => value !== false);
  return given.length > 0 ? { options: Object.fromEntries(given) } : {};
}

export function stepOf(tool: string, input: unknown): string {
  const { description, file_path: path, pattern, command } = stepSchema.parse(input);
  // Only the program is named, because a command's arguments may hold a secret.
  const program = /^[\w./-]+(?=\s|$)/.exec(command ?? "")?.[0];
  const detail = description ?? path?.split("/").at(-1) ?? pattern ?? program;
  return [tool.replace(/^mcp__/, ""), detail].filter(Boolean).join(": ");
}
