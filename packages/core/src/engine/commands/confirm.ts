import type { CommandSettings } from "./settings.js";

/** The answer to a command that changes a setting. An open turn keeps the setting that it began with. */
export const confirmSetting = (
  { state, situation }: { state: { turn: unknown }; situation: { policy: CommandSettings } },
  text: string,
): string => (state.turn ? `${text}\n\n${situation.policy.notices.fromNextTurn}` : text);
