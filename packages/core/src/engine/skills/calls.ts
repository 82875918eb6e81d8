// A project's skills, called as `/ship staging`. Such a call is an ordinary message, with the same
// rights, and its turn is also given the skill's instructions. Nothing else of a skill has an effect.

import type { Message } from "../../chat/message.js";
import type { Skill } from "../../ports/runner.js";
import { framed } from "../../prompt/markup.js";
import { clip, codeSpan } from "../../text/quote.js";
import { withoutMention } from "../commands/parse.js";

const CALL = /^(\S)([^\s/@]+)(?:@(\S+))?(?:\s+(.*))?$/s;

/** Telegram makes a link only of letters, digits and `_`, so `/fix_issue` calls `fix-issue` too. */
const simplified = (name: string): string => name.toLowerCase().replace(/[-:.]/g, "_");

interface SkillCall {
  skill: Skill;
  argument: string;
}

/**
 * The skill that a message calls, if any. `list` is asked only if the message looks like a call.
 * `prefix` is the channel's other sign for `/`.
 */
export async function findSkillCall(
  { text, forward }: Pick<Message, "text" | "forward">,
  handle: string,
  list: () => Promise<readonly Skill[]>,
  prefix?: string,
): Promise<SkillCall | undefined> {
  const [, sign, name, target = handle, argument = ""] =
    CALL.exec(withoutMention(text, handle)) ?? [];
  if (sign !== "/" && sign !== prefix) return undefined;
  if (name === undefined || forward || target.toLowerCase() !== handle.toLowerCase())
    return undefined;
  const skills = await list();
  const skill =
    skills.find((it) => it.name === name) ??
    skills.find((it) => simplified(it.name) === simplified(name));
  return skill && { skill, argument };
}

/** The instructions hold the person's words, so they are framed as that person's. */
export function skillNote({ skill, argument }: SkillCall, { sender }: Message): string {
  const about = { name: `/${skill.name}`, from: sender.name };
  const instructions = framed("chat-file", about, skill.instructions(argument));
  return `A message calls one of the project's skills. It is loaded already, so follow it:\n${instructions}`;
}

const DESCRIPTION_CHARS = 80;

export function describeSkill({ name, description }: Skill, prefix: string): string {
  const call = /^\w+$/.test(name) ? prefix + name : codeSpan(prefix + name);
  return description ? `${call}: ${clip(description, DESCRIPTION_CHARS)}` : call;
}
