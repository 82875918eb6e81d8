import {
  afterReview,
  MOST_POSTED_PATCH,
  otherEffects,
  type Review,
  type ReviewStep,
} from "@turnkeeper/core/internal";
import type { Conversation } from "../../scope.js";
import { storeFiles, Unsendable } from "../../store/files.js";
import type { Effect } from "../effect.js";
import { redact } from "../run/secrets.js";
import { askWorkspaces, readStatus } from "./snapshots.js";

type Acted = NonNullable<ReviewStep["acted"]>;
type Patch = Extract<Review, { found: "diff" }>["patch"];

/** A short patch is posted, and a long one is stored as a file, where the channel takes it. */
async function preparePatch({ scope, id }: Conversation, patch?: Uint8Array): Promise<Patch> {
  if (!patch) return { text: "", isWhole: false };
  // One character for each byte keeps a patch in any encoding fit to be applied.
  const data = Buffer.from(redact(scope, Buffer.from(patch).toString("latin1")), "latin1");
  const text = data.subarray(0, MOST_POSTED_PATCH).toString();
  if (data.length <= MOST_POSTED_PATCH) return { text, isWhole: true };
  try {
    const [file] = await storeFiles(scope, id, [{ name: "changes.diff", data }], async (it) => it);
    return { text, isWhole: false, file };
  } catch (error) {
    if (error instanceof Unsendable) return { text, isWhole: false };
    throw error;
  }
}

async function diff(conversation: Conversation, acted: Acted): Promise<Review> {
  // An open turn is shown as far as it has come.
  if (acted.files === "open") await askWorkspaces(conversation, "end", acted);
  const changes = await askWorkspaces(conversation, "diff", acted);
  if (!changes || changes === "failed") return { found: changes ? "gitFailed" : "snapshotsGone" };
  if (changes.files.length + changes.hidden === 0) return { found: "noChanges" };
  return { found: "diff", changes, patch: await preparePatch(conversation, changes.patch) };
}

async function review(conversation: Conversation, { task, acted }: ReviewStep): Promise<Review> {
  const { read } = conversation.journal;
  if (!acted) {
    const status = await readStatus(conversation);
    return { found: status && !status.repository ? "noRepository" : "noChanges" };
  }
  if (task === "diff") return diff(conversation, acted);
  if (acted.files === "unchanged")
    return { found: "noChanges", calls: await otherEffects(read, acted.turn, new Set()) };
  const plan = await askWorkspaces(conversation, task === "undo" ? "undo" : "planUndo", acted);
  if (!plan || plan === "failed") return { found: plan ? "gitFailed" : "snapshotsGone" };
  const restored = new Set(plan.files.flatMap(({ path, from = path }) => [path, from]));
  return { found: "plan", plan, calls: await otherEffects(read, acted.turn, restored) };
}

export const reviewChanges: Effect<"review-changes"> = async (conversation, step) => {
  const found = await review(conversation, step);
  // The command stays in the queue, so the next worker finishes an undo that was cut short.
  if (conversation.abandoned.aborted) return () => [];
  return (state, situation) => afterReview(state, step, found, situation);
};
