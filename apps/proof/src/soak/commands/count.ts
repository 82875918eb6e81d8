import type { StepEvent } from "./workspace.js";

/** The steps whose command has begun at least once. */
export const stepsBegun = (events: readonly StepEvent[]): Set<string> =>
  new Set(events.flatMap(({ what, step }) => (what === "began" ? [step] : [])));

/**
 * Every run of a step after its first. A yes covers only the next run, so neither a yes that came too
 * late nor a yes to a question that was posted twice can hide a repeat.
 */
export function repeatsIn(events: readonly StepEvent[]): { step: string; hadYes: boolean }[] {
  const [begun, allowed] = [new Set<string>(), new Set<string>()];
  return events.flatMap(({ what, step }) => {
    if (what === "yes") allowed.add(step);
    if (what !== "began") return [];
    const [isRepeat, hadYes] = [begun.has(step), allowed.delete(step)];
    begun.add(step);
    return isRepeat ? [{ step, hadYes }] : [];
  });
}

/** Whether the model's last call of a step before the time `at` had its effect. */
export function tookEffect(events: readonly StepEvent[], step: string, at: number): boolean {
  const own = events.filter((event) => event.step === step);
  const call = own.findLastIndex(({ what, value }) => what === "called" && value <= at);
  const next = own.slice(call + 1).find(({ what }) => what === "called" || what === "began");
  if (next?.what !== "began") return false;
  return own.some(({ what, value }) => what === "effect" && value === next.value);
}
