import * as z from "zod";
import type { Sender } from "../../chat/message.js";
import {
  chooseOwner,
  hasSameOwner,
  isLimitedToShare,
  isOwnedBy,
  mayChange,
  shareOf,
} from "../kernel/owners.js";
import { type Decided, given, invalidInput, refusal, type ToolRow } from "../kernel/tool.js";
import { openTurn } from "../turn/state.js";
import type { NewEntry, Situation, State } from "./needs.js";
import type { Fact } from "./state.js";
import { dropFact, factsOf } from "./visible.js";

const MOST_CHARS = 500;
const MOST_FACTS = 100;

const inputSchema = z.strictObject({ text: given, replaces: given, forget: given, for: given });
type Input = z.infer<typeof inputSchema>;

/** The fact that this turn wants to change, or an error for the model. */
function changeable(id: string, state: State, situation: Situation): Fact | string {
  const fact = factsOf(state, situation).find((it) => it.id === id);
  if (!fact) return "No fact has that id.";
  return mayChange(openTurn(state).senders, fact.by, state, situation.policy)
    ? fact
    : `Only its author, or an admin, can change that fact, and not in a turn shared with others. They can send \`${situation.policy.commandPrefix}memory forget ID\`.`;
}

function forget(id: string, state: State, situation: Situation): Decided<NewEntry> {
  const fact = changeable(id, state, situation);
  if (typeof fact === "string") return refusal(fact);
  return { ...dropFact(fact, situation.now), result: { text: "Forgotten." } };
}

const exceeds = (text: string, others: readonly string[], count: number, chars: number): boolean =>
  others.length >= count || others.reduce((sum, it) => sum + it.length, text.length) > chars;

/** Whether the operator can add a fact beside those that a chat has. */
export const hasRoomForFact = (text: string, others: readonly string[], chars: number): boolean =>
  text.length <= MOST_CHARS && !exceeds(text, others, MOST_FACTS, chars);

/** Why there is no room for `text` beside the `others`, if there is none. */
function lackOfRoom(
  text: string,
  [owner]: readonly Sender[],
  others: readonly Fact[],
  state: State,
  { policy }: Situation,
): string | undefined {
  const check = (whose: string, facts: readonly Fact[], count: number, chars: number) =>
    exceeds(
      text,
      facts.map((it) => it.text),
      count,
      chars,
    )
      ? `${whose} facts are full (${count} facts, ${chars} characters in all). Forget or shorten one first.`
      : undefined;
  const { factChars } = policy.limits;
  const full = check("The", others, MOST_FACTS, factChars);
  if (full || !owner || !isLimitedToShare(owner, state, policy)) return full;
  const own = others.filter((it) => isOwnedBy(it, owner.id));
  return check("This person's", own, shareOf(MOST_FACTS), shareOf(factChars));
}

function keep(
  { text, replaces, for: named }: Input & { text: string },
  id: string,
  state: State,
  situation: Situation,
): Decided<NewEntry> {
  const facts = factsOf(state, situation);
  // A turn that is run again makes the same call, and that call has the same id.
  if (facts.some((it) => it.id === id)) return { result: { text: `Kept already, as ${id}.` } };
  if (text.length > MOST_CHARS) return refusal(`Keep a fact within ${MOST_CHARS} characters.`);
  const by = chooseOwner(openTurn(state).senders, named);
  if (typeof by === "string") return refusal(by);
  const old = replaces === undefined ? undefined : changeable(replaces, state, situation);
  if (typeof old === "string") return refusal(old);
  if (old?.text === text) return { result: { text: `Kept already, as ${old.id}.` } };

  const duplicate = facts.find((it) => it.text === text && hasSameOwner(it, by, state));
  const dropped = old && dropFact(old, situation.now);
  if (duplicate) return { ...dropped, result: { text: `Kept already, as ${duplicate.id}.` } };

  // Joined chats, or a lowered limit, can leave the facts over the limit. Shortening must work then.
  const shortens = old && text.length <= old.text.length && hasSameOwner(old, by, state);
  const others = facts.filter((it) => it !== old);
  const fault = shortens ? undefined : lackOfRoom(text, by, others, state, situation);
  if (fault) return refusal(fault);
  const kept: NewEntry = { type: "fact-kept", at: situation.now, id, text, by };
  return {
    ...dropped,
    entries: [...(dropped?.entries ?? []), kept],
    result: { text: `Kept, as ${id}.` },
  };
}

function decide(input: Input, id: string, state: State, situation: Situation): Decided<NewEntry> {
  const { text, replaces, forget: unwanted } = input;
  if (text && !unwanted) return keep({ ...input, text }, id, state, situation);
  if (unwanted && !text && !replaces) return forget(unwanted, state, situation);
  return refusal("Nothing was changed. Give `text`, or `text` with `replaces`, or `forget` alone.");
}

export const rememberTool: ToolRow<State, Situation> = {
  name: "remember",
  description:
    "Keep a short fact, such as a name or a preference, for all later sessions here. Or replace or forget one by id.",
  inputSchema: {
    type: "object",
    properties: {
      text: { type: "string" },
      replaces: { type: "string" },
      forget: { type: "string" },
      for: { type: "string", description: "The asker's user id, if several wrote." },
    },
  },
  setting: "facts",
  async run(unchecked, { commit, key }) {
    const { data: input, error } = inputSchema.safeParse(unchecked);
    if (error) return invalidInput(error);
    const id = `f${key(input).slice(0, 7)}`;
    return (await commit((state, situation) => decide(input, id, state, situation))).result;
  },
};
