import type { Post } from "@turnkeeper/testkit";
import { seeded } from "../../random.js";
import type { Conversation, Stage } from "../stage.js";
import { stepIn, type Workspace } from "./workspace.js";

/** A press is lost if no node is listening, so the admin presses again while the buttons are there. */
const PRESS_AGAIN_MS = 1000;

/** Returns a function that answers each open question with **Run again** or **Skip**, by the seed. */
export function createAdmin(stage: Stage, workspace: Workspace): () => void {
  const random = seeded(stage.seed + 7);
  const decisions = new Map<string, { label: string; pressAt: number }>();

  function decide(post: Post, { id }: Conversation): string {
    const step = stepIn(post.text);
    if (!step || !post.buttons.includes("Run again")) {
      stage.violations.push({ kind: "stray", text: `${id}: the bot asked "${post.text}"` });
      return "Deny";
    }
    const isYes = random.chance(0.5);
    workspace.note(isYes ? "yes" : "skip", step);
    return isYes ? "Run again" : "Skip";
  }

  function answer(post: Post, conversation: Conversation): void {
    const { id, chat, people } = conversation;
    const key = `${id} ${post.id}`;
    const decision = decisions.get(key) ?? { label: decide(post, conversation), pressAt: 0 };
    decisions.set(key, decision);
    if (!people[0] || !chat.listening() || performance.now() < decision.pressAt) return;
    decision.pressAt = performance.now() + PRESS_AGAIN_MS;
    chat.press(post, decision.label, people[0]).then(
      () => {
        decision.pressAt = Infinity;
      },
      // Discord and Slack fail a press that no bot has acknowledged in time.
      () => {},
    );
  }

  return () => {
    for (const conversation of stage.conversations)
      for (const post of conversation.chat.posts(conversation.place))
        if (post.buttons.length > 0) answer(post, conversation);
  };
}
