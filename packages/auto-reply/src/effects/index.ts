import type { EngineStep } from "@turnkeeper/core/internal";
import type { Conversation } from "../scope.js";
import { awaitBackground } from "./await-background.js";
import { reviewChanges } from "./changes/review.js";
import { endLeftChanges } from "./changes/snapshots.js";
import { closeQuestion } from "./close-question.js";
import { compact, stopCompaction } from "./compact.js";
import { dropFiles } from "./drop-files.js";
import { edit } from "./edit.js";
import type { Effect, EffectAction, Outcome } from "./effect.js";
import { endBackground } from "./end-background.js";
import { erase } from "./erase.js";
import { hook } from "./hook.js";
import { removeStatus } from "./remove-status.js";
import { run } from "./run/index.js";
import { send } from "./send.js";
import { transcribe } from "./transcribe.js";
import { watchDesk } from "./watch-desk.js";

const EFFECTS: { [Action in EffectAction]: Effect<Action> } = {
  run,
  compact,
  "stop-compaction": stopCompaction,
  send,
  edit,
  hook,
  transcribe,
  "close-question": closeQuestion,
  "end-background": endBackground,
  erase,
  "remove-status": removeStatus,
  "drop-files": dropFiles,
  "await-background": awaitBackground,
  "watch-desk": watchDesk,
  "end-changes": endLeftChanges,
  "review-changes": reviewChanges,
};

export function startEffect(
  conversation: Conversation,
  step: Extract<EngineStep, { action: EffectAction }>,
): Promise<Outcome> {
  const effect = EFFECTS[step.action] as Effect<EffectAction>;
  return effect(conversation, step);
}
