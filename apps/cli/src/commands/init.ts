import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { checkSandbox } from "@turnkeeper/claude-cli";
import { isWithin } from "@turnkeeper/runner-kit";
import { CHANNELS, isPlatform, PLATFORMS, type Platform } from "../channels/table.js";
import { dotEnvBeside, pathFrom } from "../config/paths.js";
import {
  type Answers,
  configText,
  KNOWLEDGE_FOLDER,
  PERSONA_FILE,
  PERSONAS,
} from "../init/presets.js";
import { askForMissing } from "../init/questions.js";
import { RUNNER_NAMES, RUNNERS } from "../runners/table.js";

const NEW_WORKSPACE = "./workspace";

const secretVariables = (channel: Platform): string[] => [
  ...RUNNER_NAMES.flatMap((name) => RUNNERS[name].keyVariable ?? []),
  ...Object.values(CHANNELS[channel].tokens).map(({ variable }) => variable),
];

const dotEnvText = (variables: readonly string[]): string =>
  `# Keep this file out of version control.\n${variables.map((name) => `${name}=\n`).join("")}`;

function writeIfMissing(path: string, text: string): void {
  if (!existsSync(path)) writeFileSync(path, text, { flag: "wx", mode: 0o600 });
}

/** Gives an absolute path, because the config may lie elsewhere than the current folder. */
function checkedWorkspace(typed: string, file: string): string {
  const workspace = pathFrom(".", typed);
  if (!statSync(workspace, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${workspace} is not a folder. Give the folder of the project to work on.`);
  if (isWithin(resolve(file), workspace)) {
    throw new Error(
      `The config and its keys would lie in ${workspace}, where the model works. Run init in a folder outside the project.`,
    );
  }
  return workspace;
}

export async function init({
  config: file,
  ...flags
}: { config: string } & Partial<Answers>): Promise<void> {
  if (existsSync(file))
    throw new Error(`${file} exists already. Edit it, or choose another name with --config FILE.`);
  if (flags.channel !== undefined && !isPlatform(flags.channel))
    throw new Error(`--channel takes ${PLATFORMS.join(" or ")}.`);
  const asks = flags.preset === undefined && process.stdin.isTTY && process.stdout.isTTY;
  const given = asks ? await askForMissing(flags) : flags;
  const { preset = "assistant", channel = "telegram", workspace: typed } = given;
  if (typed !== undefined && preset !== "coding")
    throw new Error("--workspace goes with --preset coding.");
  const workspace = typed === undefined ? NEW_WORKSPACE : checkedWorkspace(typed, file);

  const sandboxFault = preset === "coding" ? await checkSandbox() : undefined;
  const answers = { preset, channel, workspace, sandbox: sandboxFault === undefined };

  const folder = dirname(file);
  if (preset === "coding") mkdirSync(pathFrom(folder, workspace), { recursive: true });
  if (preset === "community") mkdirSync(join(folder, KNOWLEDGE_FOLDER), { recursive: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, configText(answers), { flag: "wx", mode: 0o600 });
  writeIfMissing(dotEnvBeside(file), dotEnvText(secretVariables(channel)));
  const persona = PERSONAS[preset];
  if (persona) writeIfMissing(join(folder, PERSONA_FILE), persona);
  const { manifest } = CHANNELS[channel];
  if (manifest) {
    const path = join(folder, manifest.file);
    writeIfMissing(path, `${JSON.stringify(await manifest.load(), null, 2)}\n`);
    console.log(`The app's manifest is ${path}. ${manifest.hint}`);
  }

  const lastStep = {
    assistant: `Say who the bot should be in ${join(folder, PERSONA_FILE)}.`,
    coding: `Ask it for a change in ${pathFrom(folder, workspace)}.`,
    community: `Put your Markdown and text files in ${join(folder, KNOWLEDGE_FOLDER)}. Add the bot to a ${CHANNELS[channel].community}, and type /allow there.`,
  };
  console.log(`Wrote ${file}. Next:
  1. Put ${secretVariables(channel).join(" and ")} in ${join(folder, ".env")}.
  2. Check the setup, the key and the token with \`turnkeeper doctor\`.
  3. Get a code with \`turnkeeper pair\`.
  4. Start \`turnkeeper run\`, and send the code to the bot in a direct chat. You are then its admin.
  5. ${lastStep[preset]}`);
  if (sandboxFault)
    console.log(
      `\nThe sandbox is off, so each command asks first. "sandbox": true would fail here: ${sandboxFault}`,
    );
}
