// What an OpenClaw workspace has besides its notes: facts about its person, and a persona.

import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { importFacts } from "@turnkeeper/auto-reply";
import type { Store } from "@turnkeeper/core";
import type { Config } from "../config/schema.js";
import { plural, showControls } from "../output.js";
import { readText } from "../text-file.js";
import { splitIntoFacts } from "./facts.js";

/** Facts about the person come first, in case not all of them fit. */
const FACT_FILES = ["user.md", "memory.md"];

export const factFilesAmong = (paths: readonly string[]): string[] =>
  FACT_FILES.flatMap((name) => paths.filter((path) => basename(path).toLowerCase() === name));

async function confirm(facts: readonly string[], question: string): Promise<boolean> {
  console.log(showControls(facts.map((fact) => `  ${fact}`).join("\n")));
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // Ctrl-D rejects the question, and means no.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** Keeps the files' statements as facts if `wanted`. Without an answer, it asks or tells how. */
export async function offerFacts(
  { store, conversation, config }: { store: Store; conversation: string; config: Config },
  paths: readonly string[],
  wanted: boolean | undefined,
): Promise<void> {
  const facts = paths.flatMap((path) => splitIntoFacts(readText(path)));
  if (facts.length === 0) {
    if (wanted) console.log("No facts were kept, as there is no USER.md or MEMORY.md with any.");
    return;
  }
  if (wanted === false) return;
  const names = [...new Set(paths.map((path) => basename(path)))].join(" and ");
  const offer = `${plural(facts.length, "fact")} from ${names}`;
  if (!wanted && !(process.stdin.isTTY && process.stdout.isTTY))
    return console.log(`To have every session told the ${offer}, run this again with --facts.`);
  if (!wanted && !(await confirm(facts, `Have every session told these ${offer}?`))) return;

  const { factChars } = config.limits;
  const { added, known, leftOut } = await importFacts(store, conversation, facts, { factChars });
  console.log(`Kept ${plural(added, "fact")} from ${names}. Already there: ${known}.`);
  if (leftOut > 0)
    console.log(
      `${plural(leftOut, "fact")} did not fit the limit on facts (limits.factChars is ${factChars}). What did not fit stays searchable.`,
    );
}

export function namePersona(workspace: string): void {
  const name = readdirSync(workspace).find((it) => it.toLowerCase() === "soul.md");
  if (!name) return;
  const file = JSON.stringify(resolve(join(workspace, name)));
  console.log(
    `To keep the persona in ${name}, put this in the config: "systemPromptFile": ${file}`,
  );
}
