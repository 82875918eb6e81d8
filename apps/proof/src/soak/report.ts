import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "@turnkeeper/core";
import { type Entry, knownEntries } from "@turnkeeper/core/internal";
import type { Takeover } from "./chaos.js";
import { type Count, countChat, VIOLATION_KINDS } from "./count.js";
import { behaviourOf } from "./model.js";
import { checkMemory } from "./remembered.js";
import { countReminders, isReminder } from "./reminders.js";
import { idsWithRuns, sentParts, steeringIds } from "./sent-parts.js";
import { ATTEMPTS, type Conversation, type Stage, tally } from "./stage.js";
import { NOTICES } from "./texts.js";

const MOST_LISTED = 40;

/** Why a notice was justified. A notice without such a cause hides an answer that the model gave. */
function causeOf(
  { text, about }: Count["notices"][number],
  seed: number,
  outOfAttempts: readonly number[],
): string | undefined {
  if (text === NOTICES.newSession) return "/new confirmed";
  if (text === NOTICES.interrupted && about.some((number) => outOfAttempts.includes(number)))
    return "notice: attempts used up";
  const wasSilent = text === NOTICES.noAnswer && behaviourOf(seed, about) === "silent throughout";
  return wasSilent ? "notice: the model stayed silent" : undefined;
}

/** A hook that a crash cut short runs again, perhaps on another node, and writes the same file. */
function memoryOf(stage: Stage, { id }: Conversation): string[] {
  const files = stage.nodes
    .flatMap((node) => [...node.files("memory")])
    .filter(([path, text]) => path.endsWith(".md") && text.includes(`Conversation: ${id}\n`));
  const distinct = new Map(files.map(([path, text]) => [path + text, text]));
  tally(stage, "Checked", "memory files", distinct.size);
  if (stage.nodes.length > 1)
    tally(stage, "Memory files", "also on a second node", files.length - distinct.size);
  return [...distinct.values()];
}

/** For each unconfirmed part, why its last two attempts had no known outcome. */
function doubtsIn(journal: readonly Entry[]): string[] {
  let first = "";
  return journal.flatMap((entry) => {
    if (entry.type === "send-deferred" && entry.mayDouble) first = entry.reason;
    const isUnconfirmed = entry.type === "part-ended" && entry.outcome === "unconfirmed";
    return isUnconfirmed ? [`${first}; then ${entry.reason}`] : [];
  });
}

/** Writes what a conversation was judged by into `dir`, for whoever looks into a failed soak. */
export function saveEvidence(dir: string, conversation: string, evidence: object): void {
  const file = join(dir, `${conversation.replaceAll(":", "_")}.json`);
  writeFileSync(file, JSON.stringify(evidence, null, 1));
}

/** Adds one conversation's counts and violations to the stage, and writes its evidence into `dir`. */
export async function checkConversation(
  stage: Stage,
  conversation: Conversation,
  store: Store,
  dir: string,
): Promise<void> {
  const { id, chat, place, sent } = conversation;
  const { platform } = chat;
  const journal = knownEntries(await store.read(id));
  const evidence = {
    platform,
    sent,
    posts: chat.posts(place),
    parts: sentParts(journal),
    steering: steeringIds(journal),
  };
  saveEvidence(dir, id, { ...evidence, journal });

  const answers = evidence.posts.filter(({ text }) => !isReminder(text));
  const count = countChat({ ...evidence, posts: answers });
  const reminders = countReminders(conversation.reminders, evidence);
  tally(stage, "Reminders", "shown", reminders.shown);
  tally(stage, "Reminders", "of those marked as late", reminders.late);
  const memory = checkMemory(memoryOf(stage, conversation), evidence);
  const violations = [...count.violations, ...memory.violations, ...reminders.violations];
  const heading = `Messages on ${platform}`;
  tally(stage, heading, "answered", count.answered);
  const oftenRun = idsWithRuns(journal, ATTEMPTS);
  const outOfAttempts = sent.filter((it) => oftenRun.includes(it.id)).map(({ number }) => number);
  for (const notice of count.notices) {
    const cause = causeOf(notice, stage.seed, outOfAttempts);
    tally(stage, heading, cause ?? "notice: not due", notice.about.length);
    if (!cause) violations.push({ kind: "notice", text: `${notice.text} (${notice.about})` });
  }
  tally(stage, heading, "not shown, recorded as unconfirmed", count.unconfirmed);
  tally(stage, "Checked", "messages", sent.length);
  tally(stage, "Checked", "turns", journal.filter(({ type }) => type === "turn-ended").length);
  tally(stage, "Checked", "messages that steered a turn", evidence.steering.length);
  tally(stage, "Checked", "posts", evidence.posts.length);
  tally(stage, "Checked", "memory lines", memory.lines);
  if (platform === "telegram") {
    const { parts } = evidence;
    const note = (what: string, times: number): void => tally(stage, "Telegram parts", what, times);
    note(
      "recorded as possible duplicates",
      parts.reduce((sum, { resends }) => sum + resends, 0),
    );
    note("of those shown again", count.recordedDuplicates);
    note("recorded as unconfirmed", parts.filter((it) => it.unconfirmed).length);
    for (const why of doubtsIn(journal)) tally(stage, "Telegram parts unconfirmed, by cause", why);
  }
  stage.violations.push(...violations.map(({ kind, text }) => ({ kind, text: `${id}: ${text}` })));
}

export function describe({ tallies, violations }: Stage, takeovers: readonly Takeover[]): string {
  const lines = [...tallies]
    .sort(([a], [b]) => a.localeCompare(b))
    .flatMap(([heading, counts]) => [
      heading,
      ...[...counts].sort().map(([what, times]) => `${String(times).padStart(8)}  ${what}`),
    ]);
  if (takeovers.length > 0) {
    const spread = (key: keyof Takeover): string => {
      const sorted = takeovers.map((takeover) => takeover[key]).sort((a, b) => a - b);
      const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)];
      return `median ${median?.toFixed(1)} s, worst ${worst?.toFixed(1)} s`;
    };
    lines.push(
      `Takeovers (${takeovers.length}), from a kill in the middle of a turn`,
      `          until another node asks the model: ${spread("rerun")}`,
      `          until the chat has the answer, through injected faults: ${spread("answer")}`,
    );
  }
  const count = (kind: string): string =>
    String(violations.filter((violation) => violation.kind === kind).length).padStart(8);
  return [
    ...lines,
    "Violations",
    ...VIOLATION_KINDS.map((kind) => `${count(kind)}  ${kind}`),
    ...violations.slice(0, MOST_LISTED).map(({ kind, text }) => `${kind}: ${text}`),
  ].join("\n");
}
