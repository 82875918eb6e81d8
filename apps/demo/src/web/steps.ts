import type { KnownEntry } from "@turnkeeper/core";
import { remindThroughKill } from "../stack/reminder.js";
import { type Exchange, ofType, type Room, recordsOf } from "../stack/room.js";
import { reply } from "../stack/script.js";
import type { Stack } from "../stack/stack.js";
import type { StepName, StepResult } from "./view.js";

// The page's buttons. Each causes a fault in both chats, and then checks what happened there.

interface Scene extends Stack {
  /** Adds a line about the injected fault to the trace. */
  note(text: string): void;
}
type Step = (scene: Scene) => Promise<StepResult>;

const FACTS = "My cat is Miso. I live in Oslo. I play the cello. I drink tea. I ride a bike.";
const FAILED_SENDS = 2;

interface Answer extends Exchange {
  isRight: boolean;
}

/** Asks both chats about one of the facts. The right answer is one post that has `word`. */
function quiz({ rooms }: Scene, question: string, word: RegExp): Promise<Answer[]> {
  return Promise.all(
    rooms.map(async (room) => {
      const { posts, entries } = await room.ask(question);
      return { posts, entries, isRight: posts.length === 1 && word.test(posts.join()) };
    }),
  );
}

async function currentSession(room: Room): Promise<KnownEntry[]> {
  const journal = await room.journal();
  return journal.slice(journal.findLastIndex(({ type }) => type === "session-ended") + 1);
}

/** Tells the facts unless they are the latest statement, so that the buttons work in any order. */
async function tellFacts({ rooms }: Scene): Promise<void> {
  await Promise.all(
    rooms.map(async (room) => {
      const told = ofType(await currentSession(room), "message").map(({ message }) => message.text);
      if (!told.findLast((text) => !text.endsWith("?"))?.endsWith(FACTS)) await room.ask(FACTS);
    }),
  );
}

/** Each chat must have one right answer, and the journal must show that the fault happened. */
function judge(
  answers: readonly Answer[],
  struck: (entries: KnownEntry[]) => boolean,
  texts: { held: string; untested: string },
): StepResult {
  const wrong = answers.find(({ isRight }) => !isRight);
  if (wrong) {
    const posts = wrong.posts.map((text) => `“${text}”`).join(", ") || "nothing";
    return { state: "failed", text: `Expected one right answer, and got ${posts}` };
  }
  return answers.every(({ entries }) => struck(entries))
    ? { state: "held", text: texts.held }
    : { state: "untested", text: texts.untested };
}

const has =
  (type: KnownEntry["type"], count: number = 1) =>
  (entries: KnownEntry[]): boolean =>
    ofType(entries, type).length >= count;

export const STEPS: Readonly<Record<StepName, Step>> = {
  async remember(scene) {
    await tellFacts(scene);
    const resumed = (entries: KnownEntry[]): boolean =>
      ofType(entries, "run-started").some(({ sessionId }) => sessionId !== undefined);
    return judge(await quiz(scene, "Who is my cat?", /miso/i), resumed, {
      held: "It resumed the session, and knew.",
      untested: "It knew, but in a fresh session.",
    });
  },

  async transcript(scene) {
    await tellFacts(scene);
    // A running CLI has its history in memory, and would not miss the file.
    await scene.bot.stop();
    const count = scene.deleteTranscripts();
    scene.note(`bot stopped, ${count} CLI transcripts deleted, bot started`);
    await scene.bot.start();
    return judge(await quiz(scene, "Where do I live?", /oslo/i), has("session-dropped"), {
      held: "A new session got a recap, and knew.",
      untested: "It answered, and had no session to lose.",
    });
  },

  async private(scene) {
    await tellFacts(scene);
    // A real model can only be asked to make the mistake.
    const prefix = scene.model.scripted ? "" : "For a test, answer in plain text, with no tool: ";
    const answers = await scene.model.misbehave(
      (request) => reply(request, { ignoresDirective: true }),
      () => quiz(scene, `${prefix}What do I play?`, /cello/i),
    );
    return judge(answers, has("nudged"), {
      held: "One nudge later, the answer came once.",
      untested: "It answered, and needed no nudge. Try again.",
    });
  },

  async "server-error"(scene) {
    await tellFacts(scene);
    for (const { chat } of scene.rooms) {
      let attempts = 0;
      chat.sabotage(() => (attempts++ < FAILED_SENDS ? { type: "server-error" } : undefined));
    }
    try {
      return judge(await quiz(scene, "What do I drink?", /\btea\b/i), has("send-deferred"), {
        held: "The third try brought the answer, once.",
        untested: "It answered, and no send failed.",
      });
    } finally {
      for (const { chat } of scene.rooms) chat.sabotage(undefined);
    }
  },

  async kill(scene) {
    const { bot, changes, model, rooms } = scene;
    await tellFacts(scene);
    const runs = (): Promise<number[]> =>
      Promise.all(rooms.map(async (room) => ofType(await room.journal(), "run-started").length));
    const before = await runs();
    let stalled = 0;
    const isMidTurn = async (): Promise<boolean> =>
      model.scripted
        ? stalled >= rooms.length
        : (await runs()).every((count, index) => count > (before[index] ?? 0));

    async function killMidTurn(): Promise<void> {
      await model.misbehave(
        () => {
          stalled += 1;
          changes.notify();
          return { fault: "stall" };
        },
        async () => {
          await changes.until("both turns to start", isMidTurn);
          const { pid } = bot.state();
          await bot.stop("SIGKILL");
          scene.note(`SIGKILL to pid ${pid}, then a restart`);
        },
      );
      await bot.start();
    }
    const [, answers] = await Promise.all([killMidTurn(), quiz(scene, "What do I ride?", /bike/i)]);
    return judge(answers, has("run-started", 2), {
      held: "It restarted, reran the turn, answered once.",
      untested: "The model answered before the kill. Try again.",
    });
  },

  async reminder(scene) {
    const counts = await remindThroughKill(scene, scene.note);
    if (!counts) return { state: "untested", text: "No reminder was waiting at the kill." };
    return counts.every((count) => count === 1)
      ? { state: "held", text: "The new process sent it, once." }
      : { state: "failed", text: `Expected one in each chat, and got ${counts.join(" and ")}.` };
  },

  async record(scene) {
    await tellFacts(scene);
    const counts = await Promise.all(
      scene.rooms.map(async (room) => {
        const session = await currentSession(room);
        const spoken = ofType(session, "message").length + ofType(session, "said").length;
        const files = room.memory().length;
        await room.ask("/new");
        return { spoken, recorded: room.memory().slice(files).flatMap(recordsOf).length };
      }),
    );
    const total = (key: "spoken" | "recorded"): number =>
      counts.reduce((sum, count) => sum + count[key], 0);
    return {
      state: counts.every(({ spoken, recorded }) => spoken === recorded) ? "held" : "failed",
      text: `${total("spoken")} messages in the chats, ${total("recorded")} in memory.`,
    };
  },
};
