import type { Store } from "@turnkeeper/core";
import type { Script } from "@turnkeeper/testkit";
import type { RigConfig } from "../rig.js";
import { injectSendFaults } from "./faults.js";
import { soakModel } from "./model.js";
import { checkConversation } from "./report.js";
import { type Conversation, configOf, type Moment, type Stage } from "./stage.js";
import { createTraffic, type Traffic } from "./traffic.js";

export type KillMoment = Moment["kind"] | "start-up" | "any moment";
export type Victim = "the bot" | "the CLI" | "the bot and its CLIs";

/** What the bot is given to do in a soak, how it is killed meanwhile, and how the result is judged. */
export interface Workload {
  /** How many messages or commands the disruptions are spread over. */
  size: number;
  /** The kills take these moments in turn, and their victims by the seed. */
  killMoments: readonly KillMoment[];
  victims: readonly Victim[];
  pauseMoments: readonly Moment["kind"][];
  /** Whether a killed node stays down until another node has answered in its place. */
  timesTakeovers: boolean;
  model: Script;
  config(database: string | undefined): RigConfig;
  start(): Traffic;
  /** Adds one conversation's counts and violations to the stage, and saves its evidence. */
  check(conversation: Conversation, store: Store): Promise<void>;
}

/** People ask questions through a failing network, and each must be answered and remembered once. */
export const messageWorkload = (stage: Stage, size: number, dir: string): Workload => ({
  size,
  killMoments: ["mid-turn", "mid-send", "start-up", "any moment"],
  victims: ["the bot"],
  pauseMoments: ["mid-turn", "mid-send"],
  timesTakeovers: stage.nodes.length > 1,
  model: soakModel(stage),
  config: (database) => configOf(stage, database),
  start(): Traffic {
    injectSendFaults(stage);
    return createTraffic(stage);
  },
  check: (conversation, store) => checkConversation(stage, conversation, store, dir),
});
