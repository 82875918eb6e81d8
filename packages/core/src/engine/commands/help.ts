import type { CommandRow } from "../kernel/command.js";
import { hasNoAdmins, isAdmin, isGrantedBy, mayTalk } from "../kernel/rights.js";
import { fill } from "../kernel/settings.js";
import { describeSkill } from "../skills/calls.js";
import type { Call, Situation, State } from "./needs.js";

type Row = CommandRow<State, Situation>;

/** In a bot with no admins, whoever may talk to it may run any command that grants no rights. */
export function isAllowed(row: Row, call: Call): boolean {
  const { sender } = call.request;
  const { policy } = call.situation;
  if (isAdmin(sender, policy)) return true;
  if (isGrantedBy(row.delegates?.(call) ?? [], sender, policy)) return true;
  if (row.grantsRights || !mayTalk(sender, policy)) return false;
  return hasNoAdmins(policy) || row.allows?.(call) === true;
}

function isUseful(row: Row, call: Call): boolean {
  if (row.unlisted || row.appliesHere?.(call) === false) return false;
  // Somebody else's open turn must not hide a command that this person can use in their own.
  const betweenTurns = { ...call, state: { ...call.state, turn: undefined } };
  return isAllowed(row, betweenTurns) || (row.show !== undefined && !row.grantsRights);
}

/** Lists the commands that the sender can use in this chat. */
export function help(call: Call): string {
  const { commands, skills, policy, commandHint } = call.situation;
  const prefix = policy.commandPrefix;
  // A description may name another command.
  const lines = commands
    .filter((row) => isUseful(row, call))
    .map(
      ({ name, description }) => `${prefix}${name}: ${description.split(" /").join(` ${prefix}`)}`,
    );
  const callable = mayTalk(call.request.sender, policy) ? skills : [];
  // A command of ours goes before a skill of the same name.
  const own = callable.filter(({ name }) => commands.every((row) => row.name !== name));
  const list = [...lines, ...own.map((skill) => describeSkill(skill, prefix))].join("\n");
  return [fill(policy.notices.help, { commands: list }), commandHint].filter(Boolean).join("\n\n");
}
