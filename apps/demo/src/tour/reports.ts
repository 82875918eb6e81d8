import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { MESSAGE_TOOL_ONLY_DELIVERY_HINT as HINT } from "@turnkeeper/core";
import { getRecentSessionContent } from "@turnkeeper/session-memory";
import type { ModelRequest } from "@turnkeeper/testkit";
import { isMessage, isNudge, itemsOf } from "../script/request.js";
import { PRIVATELY, reply, THINKING } from "../script/script.js";
import { recordsOf } from "../stack/memory.js";
import type { Room } from "../stack/room.js";
import type { Stack } from "../stack/stack.js";

/** What one session in one chat left behind. */
export interface Session {
  room: Room;
  /** The chat's lines up to `/new`. `posts` has only the bot's. */
  chat: string[];
  posts: string[];
  requests: ModelRequest[];
  memory: string[];
  memoryFile: string;
}

export interface Report {
  title: string;
  promise: string;
  story: string;
  /** Plays the report's conversation in every room. */
  play(tell: (text: string) => Promise<void>, stack: Stack): Promise<void>;
  checks: Record<string, (session: Session) => boolean>;
}

const occurrences = (text: string, part: string): number => text.split(part).length - 1;
const same = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

const heard = (request: ModelRequest): string[] =>
  itemsOf(request)
    .filter(isMessage)
    .map(({ text }) => text);

/** One line on what a request to the model held. */
export function describeRequest(request: ModelRequest): string {
  const messages = heard(request);
  const latest = isNudge(request) ? "a nudge to use the message tool" : `“${messages.pop()}”`;
  const directive = request.input.includes(HINT) ? " + directive" : "";
  const history = messages.length > 0 ? "history + " : "";
  return `session ${request.sessionId.slice(0, 8)}: ${history}${latest}${directive}`;
}

/** The model's answers that were private text, as the CLI gave them back to it. */
export function privateAnswers({ requests }: Session): string[] {
  return (requests.at(-1)?.messages ?? [])
    .filter(({ role, text }) => role === "assistant" && text.startsWith(PRIVATELY))
    .map(({ text }) => text);
}

const amnesia: Report = {
  title: "Group amnesia",
  promise: "it remembers",
  story: "The bug: turn 2 in a group starts a blank session. Here the bot even restarts first.",
  async play(tell, { bot }) {
    await tell("My cat is called Miso.");
    await bot.stop();
    await bot.start();
    await tell("What is my cat called?");
  },
  checks: {
    "turn 2 has turn 1's session and system prompt": ({ requests: [first, second] }) =>
      first !== undefined &&
      first.sessionId === second?.sessionId &&
      first.system === second.system,
    "the model finds the name in its history": ({ requests: [, second], posts }) =>
      second !== undefined &&
      same(heard(second), ["My cat is called Miso.", "What is my cat called?"]) &&
      posts[1]?.includes("Miso") === true,
  },
};

const swallowed: Report = {
  title: "Swallowed replies",
  promise: "it answers",
  story: "The bug: the model answers in private text, so the chat gets nothing. Turn 2 tries that.",
  async play(tell, { model }) {
    await tell("The picnic is on Sunday.");
    await model.misbehave(
      (request) => reply(request, { ignoresDirective: true }),
      () => tell("When is the picnic?"),
    );
  },
  checks: {
    "each turn tells the model once how to deliver": ({ requests }) =>
      same(
        requests.slice(0, 2).map(({ input }) => occurrences(input, HINT)),
        [1, 1],
      ),
    "one nudge brings the answer to the chat, once": ({ requests, posts }) =>
      same(requests.map(isNudge), [false, false, true]) &&
      posts.length === 2 &&
      posts[1]?.includes("Sunday") === true,
    "the private text is in neither chat nor memory": ({ requests, posts, memoryFile }) =>
      requests.some(({ history }) => history.includes(PRIVATELY)) &&
      !`${posts}${memoryFile}`.includes(PRIVATELY),
  },
};

const duplicates: Report = {
  title: "Duplicate memory lines",
  promise: "it records",
  story: "The bug: memory has each answer twice. Here the model both writes and sends each one.",
  async play(tell) {
    await tell("The key is under the mat.");
    await tell("Where is the key?");
  },
  checks: {
    "memory is the chat, each line once": ({ memory, chat }) =>
      chat.length === 4 &&
      same(
        memory.map((line) => line.replace(/^user \((\w+)\)/, "$1").replace(/^assistant/, "bot")),
        chat,
      ),
    "memory has no thinking and no directive": ({ memoryFile }) =>
      memoryFile !== "" && !memoryFile.includes(THINKING) && !memoryFile.includes(HINT),
  },
};

export const REPORTS: readonly Report[] = [amnesia, swallowed, duplicates];

/** Plays a report in a session of its own, and ends that with `/new`. */
export async function playReport(report: Report, stack: Stack): Promise<Session[]> {
  const all = stack.model.scripted?.requests ?? [];
  const recordings = stack.rooms.map((room) => ({
    room,
    from: room.lines().length,
    requests: [] as ModelRequest[],
  }));
  await report.play(async (text) => {
    // The rooms take turns, so that each request to the model can be assigned to its room.
    for (const { room, requests } of recordings) {
      const before = all.length;
      await room.ask(text);
      requests.push(...all.slice(before));
    }
  }, stack);
  return Promise.all(
    recordings.map(async ({ room, from, requests }) => {
      const lines = room.lines().slice(from);
      const files = (await room.memory()).length;
      await room.ask("/new");
      const written = (await room.memory()).slice(files);
      return {
        room,
        requests,
        chat: lines.map(
          ({ from, mention, text }) => `${from}: ${mention ? `@${mention} ` : ""}${text}`,
        ),
        posts: lines.filter(({ from }) => from === "bot").map(({ text }) => text),
        memory: written.flatMap(({ text }) => recordsOf(text)),
        memoryFile: written.map(({ text }) => text).join(""),
      };
    }),
  );
}

const MIRRORED = [
  { role: "user", text: "Is it raining?" },
  { role: "assistant", model: "claude", thinking: THINKING, text: "Not yet." },
  { role: "assistant", model: "delivery-mirror", text: "Not yet." },
  { role: "user", text: "And now?" },
  { role: "assistant", model: "delivery-mirror", text: "Not yet." },
];

/** An OpenClaw transcript stores a delivered answer again, as a mirror. Only the copy may go. */
export async function readMirrored(
  dir: string,
): Promise<{ rows: string[]; memory: string[]; ok: boolean }> {
  const file = join(dir, "openclaw.jsonl");
  const rows = MIRRORED.map(({ role, model, thinking, text }) => {
    const content = [...(thinking ? [{ type: "thinking", thinking }] : []), { type: "text", text }];
    const provider = model && "openclaw";
    return `${JSON.stringify({ type: "message", message: { role, provider, model, content } })}\n`;
  });
  writeFileSync(file, rows.join(""));
  const memory = ((await getRecentSessionContent(file)) ?? "").split("\n");
  return {
    rows: MIRRORED.map(({ role, model, text }) => `${role}${model ? ` (${model})` : ""}: ${text}`),
    memory,
    ok: same(memory, [
      "user: Is it raining?",
      "assistant: Not yet.",
      "user: And now?",
      "assistant: Not yet.",
    ]),
  };
}
