import { Session } from "node:inspector/promises";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";

// V8 counts how often each block of code runs, if it is told before the code is loaded.
const inspector = new Session();
inspector.connect();
await inspector.post("Profiler.enable");
await inspector.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
const { dedupeTranscript } = await import("./index.js");
afterAll(() => inspector.disconnect());

async function work(rows: unknown[]) {
  await inspector.post("Profiler.takePreciseCoverage");
  dedupeTranscript(rows);
  const { result } = await inspector.post("Profiler.takePreciseCoverage");
  return result
    .filter(({ url }) => url.includes("/core/src/") && !url.includes(".test."))
    .flatMap(({ functions }) => functions.flatMap(({ ranges }) => ranges))
    .reduce((sum, { count }) => sum + count, 0);
}

const say = (role: string, content: string, more = {}) => ({
  type: "message",
  message: { role, content, ...more },
});
const mirror = (text: string, idempotencyKey?: string) =>
  say("assistant", text, { model: "delivery-mirror", idempotencyKey });

const SHAPES: ((n: number) => unknown)[] = [
  (n) => say("assistant", `a a a ${n}`),
  () => say("assistant", "a"),
  () => mirror("a"),
  (n) => mirror("a", `k${n}`),
  (n) => mirror(`a a a ${n} b`),
  (n) => ({ ...say("assistant", `c${n}`), id: `e${n}`, parentId: `gone${n}` }),
  (n) => ({ ...mirror("a a"), id: "same", parentId: n % 2 ? "same" : "gone" }),
  (n) => ({ type: "leaf", id: `l${n}`, targetId: `gone${n}` }),
  (n) => ({ type: "assistant", uuid: `u${n}`, message: { id: "m", content: `b${n}` } }),
  (n) => say("assistant", `a a ${n}`, { api: "cli" }),
  () => "corrupt",
];

test("no mix of rows makes the work grow faster than the transcript", async () => {
  const shapes = fc.array(fc.constantFrom(...SHAPES), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(shapes, async (mix) => {
    const rows = (length: number) => Array.from({ length }, (_, n) => mix[n % mix.length](n));
    // Past this size every search has used up its fixed allowance.
    const small = await work(rows(2500));
    expect(small).toBeGreaterThan(2500);
    expect((await work(rows(7500))) / small).toBeLessThan(4);
  });
  await fc.assert(property, { seed: 5, numRuns: 5, endOnFailure: true });
});

// The steps of a regular expression cannot be counted. At this size, a quadratic one would hang.
test.each([
  " ",
  "\n",
  "`",
  "``a`",
  "<think>",
  "<think>a</think>",
  ".<tool_call>",
  "[[reply_to:",
  "<|",
  "NO_REPLY\n",
  "/a",
  "(untrusted, chronological",
  "Sender (untrusted metadata):\n```json\n",
  "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>\n",
  "<turn-context>\n",
  "System: [2026-02-04 10:01:54 UTC] x\n\n",
  "[Thread history - for context]\n\n[Slack Bo (user) 2026-02-04 10:01 UTC] x\n\n",
  "[Chat messages since your last reply - for context]\n",
  "[media attached: /a",
  "[Queued messages while agent was busy]\n\n---\nQueued #1\n",
  "[Audio]\nUser text:\n\n\n",
  "[Telegram ",
  "<system-reminder></system-reminder>",
])("a megabyte or two of %j is read", (piece) => {
  const text = `${piece.repeat(1_500_000 / piece.length)} end`;
  const rows = [{ type: "user", message: { content: text } }, say("assistant", text)];
  const read = dedupeTranscript([...rows, mirror(text), mirror("x")]);
  expect(read.at(-1)?.text).toBe("x");
});
