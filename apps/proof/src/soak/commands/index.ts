import { join } from "node:path";
import { knownEntries } from "@turnkeeper/core/internal";
import type { ChatStandIn } from "@turnkeeper/testkit";
import { type RigConfig, sectionFor } from "../../rig.js";
import { saveEvidence } from "../report.js";
import { type Conversation, conversationAt, type Stage } from "../stage.js";
import { NOTICES } from "../texts.js";
import type { Workload } from "../workload.js";
import { commandModel, MODELS } from "./model.js";
import { countCommands } from "./report.js";
import { createTasks, FAILED } from "./traffic.js";
import { ALLOWED_COMMANDS, createWorkspace } from "./workspace.js";

/** An admin's direct chat for each model. A group would take the bot's questions more slowly. */
export const openAdminChats = (chat: ChatStandIn): Conversation[] =>
  MODELS.map(() => {
    const admin = chat.person("Ada");
    return conversationAt(chat, { place: { chat: admin.id }, people: [admin], toolOnly: false });
  });

function configOf(stage: Stage, workspace: string, database: string | undefined): RigConfig {
  const section = (chat: ChatStandIn): unknown => {
    const admins = stage.conversations.flatMap((it) => (it.chat === chat ? [it.place.chat] : []));
    return { ...sectionFor(chat), chats: admins, admins };
  };
  const work = { workspace, tools: ["Bash"], allowedTools: [ALLOWED_COMMANDS] };
  return {
    database,
    notices: { ...NOTICES, failed: FAILED },
    // Kills come so fast that a turn would often use up its attempts.
    limits: { turnsPerMinute: 100_000, attempts: 1000 },
    profile: "work",
    // Most spare processes would be killed unused, and starting them takes much of the soak's time.
    claude: { spare: false, profiles: { work } },
    telegram: section(stage.telegram),
    discord: section(stage.discord),
    slack: section(stage.slack),
  };
}

/** The model runs real commands that append to files, and none may run twice without a yes. */
export function commandWorkload(stage: Stage, size: number, dir: string): Workload {
  const workspace = createWorkspace(join(dir, "workspace"));
  return {
    size,
    killMoments: ["mid-command", "around a command", "mid-command", "mid-turn", "around a command"],
    victims: ["the bot", "the CLI", "the bot and its CLIs"],
    pauseMoments: ["mid-command", "around a command"],
    timesTakeovers: false,
    model: commandModel(stage, workspace),
    config: (database) => configOf(stage, workspace.dir, database),
    start: () => createTasks(stage, workspace),
    async check(conversation, store): Promise<void> {
      const { id, chat, place } = conversation;
      const journal = knownEntries(await store.read(id));
      saveEvidence(dir, id, { posts: chat.posts(place), journal });
      countCommands(stage, workspace, conversation, journal);
    },
  };
}
