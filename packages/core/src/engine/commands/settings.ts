import * as z from "zod";
import type { NoticesOf, SettingsOf } from "../kernel/settings.js";

export const settings = {
  /** The only names that `/model` accepts. Without this list it accepts any name. */
  models: z.array(z.string()).min(1).optional(),
};

export const notices = {
  welcome: "Hello! Write to me in your own words, and I will answer. /help lists my commands.",
  newSession: "Started a new session.",
  nothingToStop: "There is nothing to stop.",
  model: "Model: `{model}`",
  badModel: "That is not a model that I can use. Try {models}.",
  fromNextTurn: "That holds from my next turn on.",
  commandWaits:
    "I will do `/{command}` when this turn is over, and the turn is waiting for an answer to my open question. `/stop` ends the turn now.",
  adminsOnly: "Only an admin can do that.",
  unknownId: "Nothing here has that id.",
  inConfig: "That is set in my configuration, so my operator has to change it there.",
  status: "Model: `{model}`\nSession age: {age}\nContext: {context}\nCost: {cost}\nCache: {cache}",
  help: "{commands}",
};

export type CommandSettings = SettingsOf<typeof settings> & NoticesOf<typeof notices>;
