// Reads a project's skills and commands. The CLI is never given `/name` to expand: it would let the
// calls in a skill's `allowed-tools` run unasked, and would read any `@file` in the arguments.

import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Skill } from "@turnkeeper/core/adapter";
import { decodeText } from "@turnkeeper/decoding";
import { isWithin, namesIn, realPath } from "@turnkeeper/runner-kit";
import { parseDocument } from "yaml";
import * as z from "zod";

const MOST_BYTES = 256 * 1024;
const DEEPEST_FOLDER = 3;
const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)^---[ \t]*$/ms;

/** A plain value with a colon in it is not YAML, but people write descriptions so. */
const UNQUOTED_COLON = /(?<=^[\w-]+: )[^\s"'[{|>].*: .*$/gm;

const headerSchema = z
  .object({
    name: z
      .string()
      .regex(/^[\p{L}\p{N}_-]+$/u)
      .optional()
      .catch(undefined),
    description: z.string().optional().catch(undefined),
    "user-invocable": z.stringbool().catch(true),
    /** Names for the words of the argument, in order. */
    arguments: z
      .array(z.string())
      .or(z.string().transform((names) => names.split(/\s+/)))
      .catch([]),
  })
  .catch({ "user-invocable": true, arguments: [] });

interface Source {
  kind: "skill" | "command";
  name: string;
  path: string;
}

/** A command in a subfolder is called as `/folder:name`. */
function commandsIn(dir: string, parents: readonly string[] = []): Source[] {
  return namesIn(dir).flatMap((entry): Source[] => {
    const path = join(dir, entry);
    if (entry.endsWith(".md"))
      return [{ kind: "command", name: [...parents, basename(entry, ".md")].join(":"), path }];
    return parents.length < DEEPEST_FOLDER ? commandsIn(path, [...parents, entry]) : [];
  });
}

/** A link may lead only to another Markdown file of the project, and so never to a secret. */
async function readSource({ path }: Source, workspace: string): Promise<string | undefined> {
  const real = realPath(path);
  if (!isWithin(real, workspace) || !real.endsWith(".md")) return undefined;
  const stats = await stat(real).catch(() => undefined);
  if (!stats?.isFile() || stats.size > MOST_BYTES) return undefined;
  return decodeText(await readFile(real))?.replace(/\r\n?/g, "\n");
}

const PLACEHOLDER = /\$(?:ARGUMENTS\[(\d+)\]|(\w+))/g;
const WORD = /"([^"]*)"|'([^']*)'|\S+/g;

/** Fills in `$ARGUMENTS`, and single words as `$0`, `$ARGUMENTS[0]` or by one of `names`. */
function fillIn(body: string, argument: string, names: readonly string[]): string {
  const words = [...argument.matchAll(WORD)].map(([word, one, other]) => one ?? other ?? word);
  const filled = body.replace(PLACEHOLDER, (whole, index: string | undefined, name: string) => {
    if (name === "ARGUMENTS") return argument;
    if (names.includes(name)) return words[names.indexOf(name)] ?? "";
    return words[Number(index ?? name)] ?? whole;
  });
  return filled === body && argument ? `${body}\n\nARGUMENTS: ${argument}` : filled;
}

async function readSkill(source: Source, workspace: string): Promise<Skill[]> {
  const text = await readSource(source, workspace);
  if (text === undefined) return [];
  const found = FRONT_MATTER.exec(text);
  const [block = "", yaml = ""] = found?.index === 0 ? found : [];
  const quoted = yaml.replace(UNQUOTED_COLON, (value) => JSON.stringify(value));
  // Unlike `parse`, this keeps what it can read of a faulty header.
  const header = headerSchema.parse(parseDocument(quoted, { schema: "failsafe" }).toJS());
  if (!header["user-invocable"]) return [];

  const folder = dirname(source.path);
  const body = text
    .slice(block.length)
    .trim()
    .replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => folder);
  const isSkill = source.kind === "skill";
  const opening = isSkill ? `The skill's own files are in ${folder}.\n\n` : "";
  const [firstLine = ""] = body.replace(/^#+/, "").split("\n", 1);
  return [
    {
      name: (isSkill && header.name) || source.name,
      description: (header.description ?? firstLine).replace(/\s+/g, " ").trim(),
      instructions: (argument) => opening + fillIn(body, argument, header.arguments),
    },
  ];
}

/** What a person may call in the workspace. A skill comes before a command of the same name. */
export async function readSkills(workspace: string): Promise<Skill[]> {
  const dir = join(workspace, ".claude", "skills");
  const sources = [
    ...namesIn(dir).map(
      (name): Source => ({ kind: "skill", name, path: join(dir, name, "SKILL.md") }),
    ),
    ...commandsIn(join(workspace, ".claude", "commands")),
  ];
  // One file that cannot be read must not take the other skills with it.
  const read = (source: Source): Promise<Skill[]> => readSkill(source, workspace).catch(() => []);
  const skills = (await Promise.all(sources.map(read))).flat();
  return skills.filter(({ name }, index) => skills.findIndex((it) => it.name === name) === index);
}
