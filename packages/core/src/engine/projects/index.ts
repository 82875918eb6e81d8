// `/project`: an admin chooses which of the runner's profiles a conversation works with.

import { conversationId } from "../../chat/address.js";
import { codeSpan } from "../../text/quote.js";
import { accessJournalId } from "../access/journal.js";
import type { CommandCall, CommandRow } from "../kernel/command.js";
import type { AnyEntry } from "../kernel/entry.js";
import type { Environment } from "../kernel/environment.js";
import { isAdmin } from "../kernel/rights.js";
import { fill, type NoticesOf } from "../kernel/settings.js";
import type { Step } from "../kernel/step.js";
import { answer } from "../queue/answer.js";
import { endSession } from "../session/expiry.js";
import type * as session from "../session/needs.js";
import { type ProjectEntry, placeId } from "./entries.js";

export { entries } from "./entries.js";

export const notices = {
  projects: "Project: {project}\nChoose one with `/project NAME`: {projects}",
  unknownProject: "There is no such project.",
  noProjects: "My operator has set up no projects.",
  projectChosen: "Project: {project}\nStarted a new session.",
};

interface Situation extends session.Situation, Pick<Environment, "address"> {
  policy: session.Policy & NoticesOf<typeof notices>;
  /** The names of the runner's profiles. */
  profiles: readonly string[];
}

type Call = CommandCall<session.State, Situation>;

/** The profile that the argument names, in any case. */
function namedProfile({ request, situation: { profiles } }: Call): string | undefined {
  const name = request.command.argument;
  if (profiles.includes(name)) return name;
  return profiles.find((it) => it.toLowerCase() === name.toLowerCase());
}

/** Only an admin is told the names. Anybody else gets nothing here, and is refused afterwards. */
function show(call: Call): string | undefined {
  const { sender, command } = call.request;
  const { profiles, policy } = call.situation;
  if (!isAdmin(sender, policy)) return undefined;
  if (profiles.length === 0) return policy.notices.noProjects;
  if (namedProfile(call) || command.argument.toLowerCase() === "default") return undefined;
  const list = fill(policy.notices.projects, {
    project: codeSpan(policy.profile ?? "default"),
    projects: [...new Set([...profiles, "default"])].map(codeSpan).join(", "),
  });
  return command.argument ? `${policy.notices.unknownProject}\n${list}` : list;
}

/** The session ends, because it may hold what the next project must not read. */
function choose(call: Call): Step<AnyEntry> {
  const { request, state, situation } = call;
  const { address, now: at, policy } = situation;
  const profile = namedProfile(call);
  const entry: ProjectEntry = { type: "project-chosen", at, id: placeId(address), profile };
  const key = `project ${conversationId(address)} ${request.id}`;
  const notice = fill(policy.notices.projectChosen, { project: codeSpan(profile ?? "default") });
  return {
    ...answer<AnyEntry>(call, notice, endSession(state, "new", situation)),
    elsewhere: [{ conversation: accessJournalId(address), key, entry }],
  };
}

export const commands: readonly CommandRow<session.State, Situation>[] = [
  {
    name: "project",
    description: "Show the projects, or go to one",
    argument: "name",
    pattern: /^.+$/,
    show,
    perform: choose,
    appliesHere: ({ situation }) => situation.profiles.length > 0,
    grantsRights: true,
  },
];
