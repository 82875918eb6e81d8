import * as z from "zod";
import { mayChange } from "../kernel/rights.js";
import { type Decided, given, invalidInput, refusal, type ToolRow } from "../kernel/tool.js";
import type { NewEntry, Situation, State } from "./needs.js";
import { dropFact, factsOf } from "./visible.js";

const MOST_CHARS = 500;
const MOST_FACTS = 100;

const inputSchema = z.strictObject({ text: given, replaces: given, forget: given });

function decide(
  { text, replaces, forget }: z.infer<typeof inputSchema>,
  id: string,
  state: State,
  situation: Situation,
): Decided<NewEntry> {
  const { now: at, policy } = situation;
  const by = state.turn?.senders ?? [];
  if ((text === undefined) === (forget === undefined))
    return refusal("Give either `text` or `forget`.");
  const facts = factsOf(state, situation);
  const old = facts.find((it) => it.id === (forget ?? replaces));
  const twin = facts.find((it) => it.text === text);
  const known = { text: `Kept already, as ${twin?.id}.` };
  if (twin && (!old || old === twin)) return { result: known };
  if (!old && (forget ?? replaces)) return refusal("No fact has that id.");
  if (old && !mayChange(by, old.by, state, policy))
    return refusal("Only its author, or an admin, can change that fact.");
  const dropped = old && dropFact(old, at);
  if (text === undefined || twin)
    return { ...dropped, result: twin ? known : { text: "Forgotten." } };

  if (text.length > MOST_CHARS) return refusal(`Keep a fact within ${MOST_CHARS} characters.`);
  const others = facts.filter((it) => it !== old);
  const chars = others.reduce((sum, it) => sum + it.text.length, text.length);
  // Joined chats, or a lowered limit, can leave the facts over it, and shortening must work then.
  const isShorter = old !== undefined && text.length <= old.text.length;
  if (!isShorter && (chars > policy.limits.factChars || others.length >= MOST_FACTS))
    return refusal(
      `The facts are full (${MOST_FACTS} facts, ${policy.limits.factChars} characters in all). Forget or shorten one first.`,
    );
  const kept: NewEntry = { type: "fact-kept", at, id, text, by };
  return {
    ...dropped,
    entries: [...(dropped?.entries ?? []), kept],
    result: { text: `Kept, as ${id}.` },
  };
}

export const rememberTool: ToolRow<State, Situation> = {
  name: "remember",
  description:
    "Keep a short, lasting fact for all later sessions of this chat, such as a name or a preference. Or replace or forget one by its id.",
  inputSchema: {
    type: "object",
    properties: {
      text: { type: "string" },
      replaces: { type: "string" },
      forget: { type: "string" },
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
