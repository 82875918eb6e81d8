import type { Failure, Report, RunEvent, RunRequest, Usage } from "@turnkeeper/core/adapter";
import { toolName } from "../options.js";
import type { Child } from "../process/child.js";
import { createCalls } from "./calls.js";
import { type Call, decline } from "./control.js";
import type { ReadText } from "./describe.js";
import { classify } from "./failure.js";
import type { CliEvent, EventOf, UserMessage } from "./messages.js";
import { createRunReader, type Outcome } from "./run-reader.js";
import type { Listener } from "./turns.js";
import { startWatchdog, type Watchdog } from "./watchdog.js";

export interface Exchange {
  child: Child;
  request: RunRequest;
  message: UserMessage;
  signal: AbortSignal;
  stallMs: number;
  readText: ReadText;
  /** Resolves when the process can take the message, or to the reason why it must not. */
  fit: Promise<Outcome | undefined>;
  /** Runs just before the process is given the message. */
  beforeInput(): void;
  /** Says whether the run waits for a person. Returns false if too many runs wait already. */
  setWaiting(waiting: boolean): boolean;
  emit(event: RunEvent): void;
  warn(report: Pick<Report, "event" | "message">): void;
}

export interface ExchangeResult {
  outcome: Outcome;
  usage: Usage | undefined;
  compacted: boolean;
  /** Whether the process began to work on the message. */
  began: boolean;
  /** Whether the session is known to hold the message. */
  kept: boolean;
  /** The id of the last row that the run should have left in the transcript. */
  lastRow: string;
  /** Whether the process is fit for another run. */
  reusable: boolean;
  /** If the run was cut short while the CLI's tools ran: when the first began, by `performance.now()`. */
  cutCallsSince: number | undefined;
}

/** How long an interrupted process has to confirm before it is ended. */
const INTERRUPT_GRACE_MS = 2000;
/** A retry that would begin later than this after the model's last output is left to the caller, who can tell the chat. */
const RETRY_PATIENCE_MS = 20_000;

export const WRITES_LOST: Pick<Report, "event" | "message"> = {
  event: "session-writes-lost",
  message: "claude could not save its session. Check the disk for free space.",
};

/** A failure in the runner's own words, which may be logged. */
export const failed = (failure: Failure, summary: string, resetsAt?: number): Outcome => ({
  outcome: "failed",
  failure,
  detail: summary,
  summary,
  resetsAt,
});

/** Sends a process one message, or adopts a turn that the CLI began, and follows that turn to its end. */
export function exchange(spec: Exchange): Promise<ExchangeResult> {
  const { child, request, message, signal, stallMs, warn } = spec;
  let phase: "starting" | "sent" | "began" | "over" = "starting";
  /** Set when the runner itself ends the run. It overrules whatever the CLI says after that. */
  let verdict: Outcome | undefined;
  let cutCallsSince: number | undefined;
  /** When the run last moved on: its turn began, the model gave output, or a tool ended. */
  let progressAt = performance.now();
  let adopted = false;
  let writesSaved = true;
  let watchdog: Watchdog | undefined;
  let graceTimer: NodeJS.Timeout | undefined;
  let resolve: (result: ExchangeResult) => void;
  const done = new Promise<ExchangeResult>((settle) => {
    resolve = settle;
  });
  const agent = request.agent ?? false;
  const emit = (event: RunEvent): void => {
    if (!verdict && phase !== "over") spec.emit(event);
  };
  const reader = createRunReader(request, child, emit);
  const calls = createCalls({
    child,
    agent,
    emit,
    warn,
    readText: spec.readText,
    setWaiting: spec.setWaiting,
    answered({ type, blockId }: Call): void {
      watchdog?.feed();
      if ((type === "permission" || type === "start") && blockId) watchdog?.expectResult(blockId);
      // A run that was adopted only to record a subagent's calls must not hold up the chat after them.
      if (type === "end" && adopted && !verdict && calls.allEnded() && !child.background.isInTurn())
        finish({ outcome: "completed", text: "" });
    },
  });

  function finish(outcome: Outcome, result?: EventOf<"result">): void {
    if (phase === "over") return;
    const began = phase === "began";
    phase = "over";
    unfollow();
    watchdog?.cancel();
    clearTimeout(graceTimer);
    signal.removeEventListener("abort", stop);
    calls.declineAll(outcome.outcome === "completed");
    const failure = outcome.outcome === "failed" ? outcome.failure : undefined;
    const answered =
      began && writesSaved && (result !== undefined || outcome.outcome === "completed");
    resolve({
      outcome,
      usage: began ? reader.usage(result) : undefined,
      compacted: reader.compacted(),
      began,
      cutCallsSince,
      lastRow: reader.lastRow() ?? message.uuid,
      kept: answered && failure !== "refusal",
      // A new process reads the login afresh, and opens new connections.
      reusable: answered && failure !== "auth" && failure !== "stalled",
    });
  }

  function interrupt(): void {
    const request = { subtype: "interrupt" };
    child.send({ type: "control_request", request_id: `stop-${message.uuid}`, request });
    calls.declineAll();
  }

  /** An interrupt, unlike a signal, is confirmed, so the session is known to hold the message. */
  function cutShort(outcome: Outcome): void {
    if (verdict) return;
    verdict = outcome;
    cutCallsSince = watchdog?.oldestCall();
    if (phase === "starting") finish(outcome);
    else graceTimer = setTimeout(() => finish(outcome), INTERRUPT_GRACE_MS);
    // An interrupt does not reach a message that is still queued, so `begin` sends the interrupt then.
    if (phase === "began") interrupt();
  }

  function stop(): void {
    cutShort({ outcome: "stopped" });
  }

  function begin({ tools = [], mcp_servers = [] }: EventOf<"system">): void {
    phase = "began";
    progressAt = performance.now();
    const missing = request.tools.map(toolName).filter((name) => !tools.includes(name));
    if (missing.length > 0 && request.input !== "compact") {
      finish(failed("tool-missing", `claude did not offer ${missing.join(", ")} to the model.`));
      return;
    }
    if (verdict) interrupt();
    for (const { name, status } of mcp_servers)
      if (status === "failed" || status === "needs-auth")
        warn({
          event: "mcp-server-down",
          message: `The MCP server "${name}" is not connected (${status}), so the model lacks its tools. Check its entry in mcpServers.`,
        });
  }

  function limitRetry(event: EventOf<"system">): void {
    const { retry_delay_ms: delay = 0, error_status: status, error } = event;
    // While a tool runs, a retry is a subagent's, and the run is not waiting for the API.
    const waited = watchdog?.oldestCall() === undefined ? performance.now() - progressAt : 0;
    if (waited + delay <= RETRY_PATIENCE_MS) return;
    const pause = `the next try was ${Math.round(delay / 1000)} seconds away`;
    const resetsAt = Math.round(Date.now() + delay);
    if (status === undefined)
      cutShort(failed("overloaded", `The API gave no answer, and ${pause}.`));
    else {
      const failure = classify({ text: "", status, codes: [error] });
      cutShort(failed(failure, `The API answered ${status}, and ${pause}.`, resetsAt));
    }
  }

  function takeSystem(event: EventOf<"system">): void {
    const { subtype } = event;
    // For `/compact`, `init` comes only after the summary, which is too late for an interrupt.
    const isCompacting = request.input === "compact" && event.status === "compacting";
    if (phase === "sent" && (subtype === "init" || isCompacting)) begin(event);
    else if (subtype === "api_retry") limitRetry(event);
    else if (subtype === "session_writes_lost") {
      writesSaved = false;
      warn(WRITES_LOST);
    }
  }

  const listener: Listener = {
    event(event: CliEvent): void {
      if (phase === "over") return;
      watchdog?.feed(event);
      reader.take(event);
      if (event.type === "stream_event" || event.type === "user") progressAt = performance.now();
      if (event.type === "system") takeSystem(event);
      else if (event.type === "control_cancel_request") calls.withdraw(event.request_id);
      else if (event.type === "result") finish(verdict ?? reader.outcome(event), event);
    },
    call: (call: Call): void => (verdict || phase === "over" ? decline(call) : calls.open(call)),
  };
  const unfollow = child.follow(message.uuid, {
    ...listener,
    exit({ how, detail }): void {
      // Once the CLI has the input, its stderr may quote that.
      const summary = phase === "starting" ? detail : how;
      finish(verdict ?? { outcome: "failed", failure: "crashed", detail, summary });
    },
  });

  async function sendInput(): Promise<void> {
    const unfit = await spec.fit;
    if (unfit) return finish(unfit);
    await request.beforeInput?.();
    if (phase !== "starting") return;
    child.background.setWanted(agent);
    if (agent) child.spending.prepare();
    adopted = request.adopt === true && child.background.canAdopt();
    if (!adopted) spec.beforeInput();
    phase = adopted ? "began" : "sent";
    watchdog = startWatchdog(stallMs, calls.any, () =>
      cutShort(failed("stalled", `claude was silent for over ${stallMs / 1000} seconds.`)),
    );
    if (adopted) return child.background.adopt(listener);
    await child.background.giveWay(listener);
    if (phase === "sent") child.send(message);
  }

  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  sendInput().catch((error: unknown) => finish(failed("other", String(error))));
  return done;
}
