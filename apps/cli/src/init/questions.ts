import { createInterface } from "node:readline";
import { CHANNELS, PLATFORMS, type Platform } from "../channels/table.js";
import { type Answers, PRESETS } from "./presets.js";

const PLATFORM_TITLES = Object.fromEntries(
  PLATFORMS.map((platform) => [platform, CHANNELS[platform].title]),
) as Record<Platform, string>;

/** Asks on the terminal for what the flags left open. Enter takes the first choice. */
export async function askForMissing(given: Partial<Answers>): Promise<Partial<Answers>> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const lines = terminal[Symbol.asyncIterator]();

  async function ask(prompt: string): Promise<string> {
    terminal.setPrompt(prompt);
    terminal.prompt();
    const { done, value } = await lines.next();
    if (done) throw new Error("Nothing was written. With --preset, init asks no questions.");
    return value.trim();
  }

  async function choose<Name extends string>(
    question: string,
    choices: Readonly<Record<Name, string>>,
  ): Promise<Name> {
    const names = Object.keys(choices) as Name[];
    console.log([question, ...names.map((name, at) => `  ${at + 1}. ${choices[name]}`)].join("\n"));
    for (;;) {
      const typed = (await ask(`Type a number from 1 to ${names.length} [1]: `)) || "1";
      const name = names.find((name, at) => [name, `${at + 1}`].includes(typed.toLowerCase()));
      if (name) return name;
    }
  }

  try {
    const preset = await choose("What is the bot for?", PRESETS);
    const channel = given.channel ?? (await choose("Where will you talk to it?", PLATFORM_TITLES));
    const needsFolder = preset === "coding" && given.workspace === undefined;
    const workspace = needsFolder ? await ask("The project's folder [a new one]: ") : "";
    return { ...given, preset, channel, ...(workspace && { workspace }) };
  } finally {
    terminal.close();
  }
}
