import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../time.js";
import { restoreState, toCheckpoint } from "./checkpoint.js";
import { emptyState, fold } from "./machine.js";
import { afterSend } from "./outbox/outcome.js";
import { botPolicy, policyFor, policySchema } from "./policy.js";
import { ask } from "./questions/ask.js";
import { COMMANDS, nextStep } from "./tables.js";
import { endRun } from "./turn/end-run.js";
import { runnerSetup } from "./turn/setup.js";
import { planRun } from "./turn/start-run.js";

const NOON = Date.parse("2026-03-04T12:00Z");
const ADA = { id: "1", name: "Ada" };

/** A conversation that is stepped by hand. */
function conversation(options = {}, admins = []) {
  const policy = policyFor(
    botPolicy(policySchema.parse(options), () => "UTC"),
    { chat: "c" },
    { id: "c" },
    { admins, blocked: [], hasWorkspace: false },
  );
  const it = {
    state: emptyState(),
    situation: {
      now: NOON,
      policy,
      machine: "a",
      account: "default",
      hooks: [],
      idempotent: false,
      run: "none",
      render: (text) => [{ text }],
      flood: { isOver: () => false },
      commands: COMMANDS,
      efforts: [],
      profiles: [],
      skills: [],
      hooksStartedAt: new Map(),
      inheritedUpTo: 0,
      busy: new Set(),
      access: {},
      joined: [],
      hearingSince: 0,
      openQuestions: () => 0,
    },
    append(entries) {
      it.state = fold(
        it.state,
        entries.map((entry, index) => ({ ...entry, seq: it.state.seq + index + 1 })),
      );
    },
    hear(wants = "answer") {
      const message = { id: `m${it.state.seq}`, sender: ADA, text: "hi", sentAt: 0, direct: false };
      it.append([{ type: "message", at: it.situation.now, message, wants }]);
    },
    command: (name, sender = ADA) =>
      it.append([
        { type: "command", at: it.situation.now, id: "c", sender, command: { name, argument: "" } },
      ]),
    step() {
      const step = nextStep(it.state, it.situation);
      it.append(step.entries ?? []);
      return step;
    },
    send(outcome = { outcome: "sent", id: "p" }) {
      const step = it.step();
      expect(step.action).toBe("send");
      const entries = afterSend(it.state, outcome, it.situation);
      it.append(entries);
      return { ...step.delivery, next: entries[0] };
    },
    finish: (text = "ok") =>
      it.append(
        endRun(
          it.state,
          { outcome: "completed", text, sessionId: `on-${it.situation.machine}` },
          [],
          it.situation,
        ),
      ),
    turn() {
      it.hear();
      it.step();
      const plan = planRun(it.state, it.situation);
      it.finish();
      it.send();
      return plan;
    },
  };
  return it;
}

test("a session ends at dailyAt, ahead of a message that came later, and not while it is empty", () => {
  const it = conversation({ session: { dailyAt: "04:00" } });
  expect(it.step()).toEqual({ action: "wait", until: undefined });
  it.turn();
  expect(it.step()).toMatchObject({ until: NOON + 16 * HOUR, housekeeping: true });
  it.situation = { ...it.situation, now: NOON + 50 * HOUR, hooks: ["memory"] };
  it.hear();
  expect(it.step().entries).toMatchObject([
    { type: "session-ended", reason: "daily", upTo: { count: 2 } },
  ]);
  expect(it.step()).toMatchObject({ action: "hook", hook: "memory" });
  it.situation.hooksStartedAt.set("memory", it.situation.now);
  expect(it.step().entries[1]).toMatchObject({ type: "run-started", fresh: "first-turn" });
});

test("talk in the room keeps a session from going idle; without the option, days do not end it", () => {
  const it = conversation({ session: { idleMinutes: 10 } });
  it.turn();
  it.situation.now += 9 * MINUTE;
  it.hear("context");
  expect(it.step().until).toBe(NOON + 19 * MINUTE);

  const lasting = conversation();
  lasting.turn();
  lasting.situation.now += 1000 * HOUR;
  expect(lasting.turn().sessionId).toBe("on-a");
});

test("each machine's session is caught up from where that one left off", () => {
  const it = conversation();
  const missed = ({ gap }) => gap.upTo.count - gap.from.count - 1;
  it.turn();
  it.situation.machine = "b";
  const onB = it.turn();
  expect([onB.sessionId, missed(onB), missed(it.turn())]).toEqual([undefined, 2, 0]);
  it.situation.machine = "a";
  const onA = it.turn();
  expect([onA.sessionId, missed(onA)]).toEqual(["on-a", 4]);
});

test("a send is retried with backoff, as told after a 429, and up to its age limit", () => {
  const it = conversation({ replies: { retryHours: 1 } });
  it.hear();
  it.step();
  it.finish();
  const waits = [];
  for (const waitMs of [undefined, undefined, 7000, undefined]) {
    const { until } = it.send({ outcome: "later", reason: "500", waitMs }).next;
    expect(it.step()).toEqual({ action: "wait", until });
    waits.push(until - it.situation.now);
    it.situation.now = until;
  }
  expect(waits).toEqual([250, 500, 7000, 2000]);
  it.situation.now += HOUR;
  expect(it.send({ outcome: "later", reason: "500" })).toMatchObject({
    firstTriedAt: NOON,
    next: { outcome: "expired" },
  });
  expect(it.state.outbox).toMatchObject({ replies: [], said: 0, troubles: [{ kind: "expired" }] });
});

test.each([
  [["unknown", "unknown"], 1],
  [["crash", "unknown", "crash", "unknown"], 3],
  [["unknown", "crash", "crash", "crash"], 3],
])(
  "without an idempotency key, %j ends unconfirmed after %i recorded resends",
  (fates, resends) => {
    const it = conversation({ limits: { attempts: 3 } });
    it.hear();
    it.step();
    it.finish();
    for (const fate of fates) {
      it.situation.now += MINUTE;
      if (fate === "unknown") it.send({ outcome: "unknown", reason: "no answer" });
      else expect([it.step().action, it.step().action]).toEqual(["send", "record"]);
    }
    expect(it.state.outbox.replies).toEqual([]);
    expect(it.state.outbox.troubles.map(({ kind }) => kind)).toEqual([
      ...Array(resends).fill("possible-duplicate"),
      "unconfirmed",
    ]);
  },
);

test("an answer whose preview is gone is posted afresh", () => {
  const it = conversation({ preview: true });
  it.hear();
  it.step();
  Object.assign(it.situation, { run: "running", draft: { text: "It beg", notBefore: 0 } });
  it.step();
  it.send({ outcome: "sent", id: "preview" });
  it.situation.run = "none";
  it.finish();
  expect(it.send({ outcome: "refused", reason: "gone" }).replace).toBe("preview");
  expect(it.send()).toMatchObject({ replace: undefined, part: { text: "ok" } });
  expect(it.state.outbox.troubles).toEqual([]);
});

test("/stop that overtakes its turn still stops it, and is for admins and the turn's own asker", () => {
  const it = conversation({}, ["9"]);
  it.hear();
  it.command("stop");
  expect([it.step().action, it.step().entries[1].text]).toEqual(["record", "Stopped."]);
  it.send();
  it.hear();
  it.step();
  it.situation.run = "running";
  it.command("stop", { id: "2", name: "Bob" });
  expect(it.step().entries[1].text).toBe("Only an admin can do that.");
  it.send();
  it.command("stop", { id: "9", name: "Admin" });
  expect(it.step().action).toBe("stop-run");
});

test("an approval shows its input with nothing hidden, and is denied when there is no admin", () => {
  const view = { kind: "command", command: "echo ``` \u202eok" };
  const call = { type: "permission", tool: "Bash", input: {}, view };
  const it = conversation({}, ["9"]);
  it.hear();
  it.step();
  const [, { text }] = ask(it.state, call, it.situation, String).entries;
  expect(text).toContain("````sh\necho ``` \\u202eok\n````");
  expect(text).not.toContain("\u202e");
  expect(ask(it.state, call, conversation().situation, String).entries).toMatchObject([
    { allowed: false, reason: "no-admins" },
  ]);
});

test("the state does not grow with the journal, and a checkpoint of another format is not used", () => {
  const it = conversation();
  const sizes = Array.from(
    { length: 500 },
    () => it.turn() && toCheckpoint(it.state).state.replace(/\d+/g, "0").length,
  );
  expect(new Set(sizes.slice(10)).size).toBe(1);
  const checkpoint = toCheckpoint(it.state);
  expect(restoreState({ checkpoint, entries: [] })).toEqual(it.state);
  expect(restoreState({ checkpoint: { seq: 1, state: '{"v":0}' }, entries: [] })).toBeUndefined();
});

test("when two turns in a row are declined, the talk that came with them is left out too", () => {
  const it = conversation();
  it.turn();
  it.hear("context");
  const poison = it.state.seq;
  const isExcluded = () =>
    it.state.session.excluded.some(({ after, upTo }) => poison > after && poison <= upTo);
  const excludedAfterEach = [1, 2].map(() => {
    it.hear();
    it.step();
    it.append(endRun(it.state, { outcome: "failed", failure: "refusal" }, [], it.situation));
    it.send();
    return isExcluded();
  });
  expect(excludedAfterEach).toEqual([false, true]);
});

test("a flood of commands neither fills the outbox nor holds up a turn", () => {
  const it = conversation();
  it.situation.sending = true;
  it.hear();
  for (let count = 0; count < 50; count++) it.command("help");
  while (it.step().action === "record");
  expect(it.state.turn).toBeDefined();
  expect(it.state.outbox.replies).toHaveLength(6);
  expect(it.state.outbox.replies.at(-1).text).toContain("too many messages");
});

test("a stop that nobody asked for counts as a crash, and one for shutdown does not", () => {
  const it = conversation({ limits: { attempts: 1 } });
  it.hear();
  it.step();
  const typesAfter = (run) =>
    endRun(it.state, { outcome: "stopped" }, [], { ...it.situation, run }).map(({ type }) => type);
  expect(typesAfter("running")).toEqual(["run-ended", "reply", "turn-ended"]);
  expect(typesAfter("leaving")).toEqual(["run-ended"]);
});

test("a message stamped by a clock that is ahead does not end the session early", () => {
  const it = conversation({ session: { dailyAt: "12:01" } });
  it.turn();
  it.situation.now += 2 * MINUTE;
  it.hear();
  it.situation.now = NOON;
  expect(it.step().action).toBe("run");
});

test("a model that the operator no longer allows gives way to the default", () => {
  const it = conversation({ models: ["haiku"] });
  it.append([{ type: "model-set", at: NOON, model: "opus" }]);
  expect(runnerSetup(it.situation, [], it.state).model).toBeUndefined();
});
