import type { Failure, RunEnd, RunEvent, Runner, RunRequest } from "@turnkeeper/core/adapter";
import { checkRunEvent, describeError, isAsking } from "@turnkeeper/core/internal";
import type { BotScope, Conversation } from "../../scope.js";
import { describeWithout } from "../../supervision/faults.js";
import { LONGEST_TIMER, supervise } from "../../supervision/supervise.js";
import { withoutTokens } from "./secrets.js";

/** How long a runner has to end a run that was stopped. */
const STOP_GRACE = 15_000;

const failed = (failure: Failure, summary: string): RunEnd => ({
  type: "end",
  outcome: "failed",
  failure,
  detail: summary,
  summary,
});

const textsOf = ({ input }: Pick<RunRequest, "input">): string[] =>
  input === "compact" ? [] : input.flatMap((block) => (block.type === "text" ? block.text : []));

/** The message of an error from within a run may quote the talk, so only the error's name is kept. */
const withoutMessage = (error: unknown): Error =>
  new Error(`The runner threw (${error instanceof Error ? error.name : typeof error}).`);

/** The agent of a chat that was listed after the bot's start has not been checked or started yet. */
async function startAgent({ runners, policy, report }: BotScope, runner: Runner): Promise<void> {
  runners.checkCap(runner, policy);
  await runners.start(runner, { report });
}

/** Gives a runner's events, checked. The last is always an `end`, whatever the runner does. */
export async function* runEvents(
  { scope, runner, journal }: Conversation,
  request: Omit<RunRequest, "signal">,
  stop: AbortSignal,
): AsyncGenerator<RunEvent, void> {
  const { silenceSeconds } = scope.policy.limits;
  const control = new AbortController();
  let giveUp = (_: RunEnd): void => {};
  let givenUp: RunEnd | undefined;
  let timer: NodeJS.Timeout | undefined;

  function expire(): void {
    // Waiting for a person is not silence.
    if (stop.aborted) givenUp = { type: "end", outcome: "stopped" };
    else if (isAsking(journal.state)) restartTimer();
    else givenUp = failed("stalled", `the runner gave no event for ${silenceSeconds} s`);
    if (givenUp) giveUp(givenUp);
  }
  function restartTimer(ms: number = silenceSeconds * 1000): void {
    clearTimeout(timer);
    timer = setTimeout(expire, Math.min(ms, LONGEST_TIMER));
  }
  function onStop(): void {
    control.abort(stop.reason);
    restartTimer(STOP_GRACE);
  }

  stop.addEventListener("abort", onStop);
  let events: AsyncIterator<RunEvent> | undefined;
  let end: RunEnd | undefined;
  try {
    await startAgent(scope, runner).catch((error: unknown) => {
      givenUp = failed("unavailable", describeError(error));
    });
    if (givenUp) return yield givenUp;
    const source = runner.run({ ...request, signal: control.signal })[Symbol.asyncIterator]();
    events = source;
    while (!end && !givenUp) {
      if (!stop.aborted) restartTimer();
      const next = await new Promise<IteratorResult<RunEvent>>((resolve, reject) => {
        giveUp = (value) => resolve({ value });
        source.next().then(resolve, (error: unknown) => reject(withoutMessage(error)));
      });
      if (!stop.aborted) clearTimeout(timer);
      if (next.done) throw new Error("The runner's events stopped without an `end`.");
      const checked = checkRunEvent(next.value);
      const event = checked && withoutTokens(scope, checked);
      if (event?.type === "end") end = event;
      else if (event) yield event;
    }
  } catch (error) {
    givenUp = failed("crashed", describeWithout(error, textsOf(request)));
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", onStop);
    if (!end || givenUp) control.abort();
    // Leaving the loop is how a runner learns that its run is over.
    const leave = async (): Promise<unknown> => events?.return?.();
    const left = supervise("The runner", STOP_GRACE / 1000, leave).catch(() => {});
    if (!givenUp) await left;
  }
  yield end ?? givenUp ?? failed("crashed", "");
}
