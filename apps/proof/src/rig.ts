import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { conversationId, type Place } from "@turnkeeper/core";
import {
  type ChatStandIn,
  type Exit,
  type ModelStandIn,
  type Person,
  pinnedClaude,
  type RunningCommand,
  type Said,
  startCommand,
  startDiscord,
  startModel,
  startSlack,
  startTelegram,
} from "@turnkeeper/testkit";
import { filesUnder } from "./live-files.js";

/** The built command. This file is as deep in `src` as its build is in `dist`. */
export const MAIN: string = fileURLToPath(new URL("../../cli/dist/main.js", import.meta.url));

const STAND_INS = { telegram: startTelegram, discord: startDiscord, slack: startSlack };
export type PlatformName = keyof typeof STAND_INS;

/** For the tests of a channel's wiring. */
export const ALL_PLATFORMS = Object.keys(STAND_INS) as PlatformName[];
/** For the other tests, which take too long to run on every platform unless `ALL_PLATFORMS=1` asks. */
export const PLATFORMS: PlatformName[] =
  process.env.ALL_PLATFORMS === "1" ? ALL_PLATFORMS : ["telegram", "discord"];

/** The keys that connect a section of the config to a stand-in, with each group as one conversation. */
export const sectionFor = ({ platform, token, appToken, apiRoot }: ChatStandIn): Json => ({
  token,
  apiRoot,
  ...(platform === "slack" && { appToken, threads: false }),
});

type Json = Record<string, unknown>;
export type RigConfig = Json & { claude?: Json & { env?: Json }; channel?: Json };

/** The built command and the pinned CLI in a scratch folder, between stand-ins. */
export interface Rig {
  dir: string;
  model: ModelStandIn;
  chat: ChatStandIn;
  /** Two listed groups. Ada's direct chat is listed too. */
  group: Place;
  otherGroup: Place;
  ada: Person;
  bob: Person;
  /** The process that `start` started last. */
  readonly bot: RunningCommand;
  /** Writes the config: the rig's own keys, and these. `channel` goes into the platform's section. */
  configure(config?: RigConfig): void;
  /** Stops a running bot, writes the config, and starts the bot. */
  start(config?: RigConfig): Promise<RunningCommand>;
  /** Runs another command in the same folder. */
  command(args: readonly string[], input?: string): Promise<Exit>;
  conversation(place?: Place): string;
  /** Ada mentions the bot, unless `said` has it otherwise. Returns the message's id. */
  say(text: string, said?: Partial<Said>, place?: Place): string;
  /** Says that, waits until its turn has ended and every reply is out, and gives the new posts. */
  ask(text: string, said?: Partial<Said>, place?: Place): Promise<string[]>;
  /** Types a chat command and gives the next post. */
  order(text: string, from?: Person, place?: Place): Promise<string>;
  texts(place?: Place): string[];
  /** How often the running bot has logged an event. */
  logged(event: string): number;
  /** The paths of all files under a folder of the data folder. */
  files(folder: string): string[];
  memory(): string[];
  close(): Promise<void>;
}

export async function createRig(platform: PlatformName): Promise<Rig> {
  const dir = mkdtempSync(join(tmpdir(), "turnkeeper-"));
  const model = await startModel(() => "Fine.");
  const chat = await STAND_INS[platform]();
  const [group, otherGroup, ada, bob] = [
    chat.group(),
    chat.group(),
    chat.person("Ada"),
    chat.person("Bob"),
  ];
  let bot: RunningCommand | undefined;

  const rig: Rig = {
    dir,
    model,
    chat,
    group,
    otherGroup,
    ada,
    bob,
    get bot(): RunningCommand {
      if (!bot) throw new Error("The bot has not been started.");
      return bot;
    },
    configure({ claude, channel, ...rest }: RigConfig = {}): void {
      const { command, env } = pinnedClaude(model, dir);
      const config = {
        timeZone: "UTC",
        log: { level: "debug" },
        claude: { command, ...claude, env: { ...env, ...claude?.env } },
        [platform]: {
          ...sectionFor(chat),
          chats: [group.chat, otherGroup.chat, ada.id],
          ...channel,
        },
        ...rest,
      };
      writeFileSync(join(dir, "turnkeeper.json"), JSON.stringify(config, null, 2));
    },
    async start(config?: RigConfig): Promise<RunningCommand> {
      await bot?.end();
      rig.configure(config);
      bot = startCommand(MAIN, ["run"], { cwd: dir });
      await bot.started();
      await chat.until(chat.listening);
      return bot;
    },
    command: (args, input) => startCommand(MAIN, args, { cwd: dir, input }).exited,
    conversation: (place = group) => conversationId({ platform, bot: chat.bot.id, ...place }),
    say: (text, said, place = group) =>
      chat.say(place, { from: ada, text, mention: true, ...said }),
    async ask(text: string, said?: Partial<Said>, place: Place = group): Promise<string[]> {
      const [posts, from] = [chat.posts(place).length, rig.bot.log.length];
      const conversation = rig.conversation(place);
      const since = (event: string): number =>
        rig.bot.log
          .slice(from)
          .filter((line) => line.event === event && line.conversation === conversation).length;
      rig.say(text, said, place);
      await rig.bot.until(() => since("turn-ended") > 0 && since("reply-ended") >= since("reply"));
      return rig.texts(place).slice(posts);
    },
    async order(text: string, from: Person = ada, place: Place = group): Promise<string> {
      const [posts, ended] = [chat.posts(place).length, rig.logged("reply-ended")];
      chat.say(place, { from, text });
      await rig.bot.until(() => rig.logged("reply-ended") > ended);
      return chat.until(() => rig.texts(place)[posts]);
    },
    texts: (place = group) => chat.posts(place).map(({ text }) => text),
    logged: (event) => rig.bot.log.filter((line) => line.event === event).length,
    files: (folder) => filesUnder(join(dir, "data", folder)).sort(),
    memory: () => rig.files("memory").map((file) => readFileSync(file, "utf8")),
    async close(): Promise<void> {
      // Two signals: a test may leave a turn hanging, and the bot must still end its children.
      bot?.signal("SIGINT");
      await bot?.end();
      await Promise.all([chat.close(), model.close()]);
      rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
  return rig;
}
