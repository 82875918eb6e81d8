// The choices and plans that the model put to the chat, and the buttons that answered them. A reader
// of a session needs both. The agent's session has them as tool calls, so history leaves them out.

import type { Line } from "../history/lines.js";
import { readAll } from "../history/pages.js";
import type { EntryOf, Read } from "../kernel/entry.js";
import type { Entry, NewEntry } from "../machine.js";
import type { Ended } from "./state.js";

type Asked = EntryOf<NewEntry, "approval-asked">;
type Post = EntryOf<NewEntry, "reply">;
type Press = EntryOf<NewEntry, "pressed">;

interface Question {
  asked: Asked;
  post?: Post;
  hasArrived?: boolean;
  picked: Set<number>;
  press?: Press;
}

/** An approval is in Turnkeeper's own words, like a notice. */
const isModels = (entry: Entry): entry is Asked =>
  entry.type === "approval-asked" && entry.form.kind !== "approval";

function questionsIn(entries: readonly Entry[]): Question[] {
  const byId = new Map<string, Question>();
  const byPost = new Map<number, Question>();
  let latest: Question | undefined;
  for (const entry of entries) {
    if (entry.type === "approval-asked") {
      latest = isModels(entry) ? { asked: entry, picked: new Set() } : undefined;
      if (latest) byId.set(entry.approval, latest);
    }
    // An erased post has lost the buttons that name its question. It follows that question, and the
    // question's file if there is one.
    if (latest && entry.type === "reply" && entry.source === "approval") {
      latest.post = entry;
      byPost.set(entry.seq, latest);
    }
    if (entry.type === "part-ended" && ["sent", "unconfirmed"].includes(entry.outcome)) {
      const question = byPost.get(entry.reply);
      if (question) question.hasArrived = true;
    }
    if (entry.type === "picked")
      byId.get(entry.approval)?.picked[entry.on ? "add" : "delete"](entry.choice);
    if (entry.type === "pressed") {
      const question = byId.get(entry.approval);
      if (question) question.press ??= entry;
    }
  }
  return [...byId.values()];
}

/** The labels that were chosen. A typed answer has none, and is a message of its own. */
function labelsOf({ asked: { form }, post, picked }: Question, { allow, choice }: Press): string[] {
  if (form.kind === "plan") return [post?.buttons?.[allow ? 0 : 1]?.label ?? ""];
  return (form.choices ?? []).filter((_, at) => at === choice || picked.has(at));
}

function linesOf(question: Question): Line[] {
  const { post, hasArrived, press } = question;
  if (!post || !(hasArrived || press)) return [];
  const { text, at, seq } = post;
  const asking: Line = { role: "assistant", speaker: "asking", text, at, seq, items: [] };
  const labels = press ? labelsOf(question, press) : [];
  if (!press || labels.length === 0) return [asking];
  const answer = text === "" || press.by.name === "" ? "" : labels.join(", ");
  const speaker = `${press.by.name}, answering`;
  return [asking, { role: "user", speaker, text: answer, at: press.at, seq: press.seq, items: [] }];
}

/** The lines of a session's questions, as `erase` leaves their entries. An erased line has no text. */
export async function questionLines(
  { from, id: end }: Pick<Ended, "from" | "id">,
  read: Read<Entry>,
  erase: (entry: Entry) => Entry,
): Promise<Line[]> {
  const asked = await readAll(read, { types: ["approval-asked"], after: from.said, before: end });
  const first = asked.find(isModels);
  if (!first) return [];
  const types = ["approval-asked", "reply", "part-ended", "picked", "pressed"];
  const entries = await readAll(read, { types, after: first.seq - 1, before: end });
  return questionsIn(entries.map(erase)).flatMap(linesOf);
}
