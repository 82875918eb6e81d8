// The page's buttons. Each causes a fault in both chats, and then checks what happened there.

import type { KnownEntry } from "@turnkeeper/core";
import { playBill } from "../scenes/bill.js";
import { killMidTurn } from "../scenes/kill.js";
import { payThroughKill } from "../scenes/payment.js";
import { remindThroughKill } from "../scenes/reminder.js";
import { steer, wasSteered } from "../scenes/steering.js";
import { reply } from "../script/script.js";
import { ofType } from "../stack/journal.js";
import type { Exchange } from "../stack/room.js";
import type { Stack } from "../stack/stack.js";
import type { StepName, StepResult } from "./view.js";

type Step = (stack: Stack) => Promise<StepResult>;

const FAILED_SENDS = 2;

const tell = ({ rooms }: Stack, text: string): Promise<Exchange[]> =>
  Promise.all(rooms.map((room) => room.ask(text)));

/** Each chat must have one answer with `word`, and the journal must show that the fault happened. */
function judge(
  answers: readonly Exchange[],
  word: RegExp,
  struck: (exchange: Exchange) => boolean,
  texts: { held: string; untested: string },
): StepResult {
  const wrong = answers.find(({ posts }) => posts.length !== 1 || !word.test(posts.join()));
  if (wrong) {
    const posts = wrong.posts.map((text) => `“${text}”`).join(", ") || "nothing";
    return { state: "failed", text: `Expected one answer with “${word.source}”, and got ${posts}` };
  }
  return answers.every(struck)
    ? { state: "held", text: texts.held }
    : { state: "untested", text: texts.untested };
}

const has =
  (type: KnownEntry["type"], count: number = 1) =>
  ({ entries }: Exchange): boolean =>
    ofType(entries, type).length >= count;

// Each step tells its own fact, so that the buttons work in any order and after any other talk.
export const STEPS: Readonly<Record<StepName, Step>> = {
  async remember(stack) {
    await tell(stack, "My cat is Miso.");
    const resumed = ({ entries }: Exchange): boolean =>
      ofType(entries, "run-started").some(({ sessionId }) => sessionId !== undefined);
    return judge(await tell(stack, "Who is my cat?"), /Miso/i, resumed, {
      held: "It resumed the session, which has the fact.",
      untested: "It had the fact, but in a fresh session.",
    });
  },

  async transcript(stack) {
    await tell(stack, "I live in Oslo.");
    // A running CLI has its history in memory, and would not miss the file.
    await stack.bot.stop();
    stack.note(`bot stopped, ${stack.deleteTranscripts()} CLI transcripts deleted, bot started`);
    await stack.bot.start();
    return judge(await tell(stack, "Where do I live?"), /Oslo/i, has("session-dropped"), {
      held: "A new session got the fact in a recap.",
      untested: "It answered, and had no session to lose.",
    });
  },

  async "old-lines"(stack) {
    await tell(stack, "The spare key is under the zinc bucket.");
    await tell(stack, "/new");
    return judge(await tell(stack, "What is under the zinc bucket?"), /key/i, has("recalled"), {
      held: "The old line came with the question.",
      untested: "It answered, and was given no old line.",
    });
  },

  async private(stack) {
    await tell(stack, "I play the cello.");
    // A real model can only be asked to make the mistake.
    const prefix = stack.model.scripted ? "" : "For a test, answer in plain text, with no tool: ";
    const answers = await stack.model.misbehave(
      (request) => reply(request, { ignoresDirective: true }),
      () => tell(stack, `${prefix}What do I play?`),
    );
    return judge(answers, /cello/i, has("nudged"), {
      held: "One nudge later, the answer came once.",
      untested: "It answered, and needed no nudge. Try again.",
    });
  },

  async "server-error"(stack) {
    await tell(stack, "I drink cocoa.");
    for (const { chat } of stack.rooms) {
      let attempts = 0;
      chat.sabotage(() => (attempts++ < FAILED_SENDS ? { type: "server-error" } : undefined));
    }
    try {
      return judge(await tell(stack, "What do I drink?"), /cocoa/i, has("send-deferred"), {
        held: "The third try brought the answer, once.",
        untested: "It answered, and no send failed.",
      });
    } finally {
      for (const { chat } of stack.rooms) chat.sabotage(undefined);
    }
  },

  async kill(stack) {
    await tell(stack, "I ride a bike.");
    const since = Date.now();
    async function hasCome(): Promise<boolean> {
      const journals = await Promise.all(stack.rooms.map((room) => room.journal()));
      return journals.every((it) => ofType(it, "run-started").some(({ at }) => at >= since));
    }
    const [, answers] = await Promise.all([
      killMidTurn(stack, { hangsAt: () => true, hasCome }),
      tell(stack, "What do I ride?"),
    ]);
    return judge(answers, /bike/i, has("run-started", 2), {
      held: "It restarted, reran the turn, answered once.",
      untested: "The model answered before the kill. Try again.",
    });
  },

  async reminder(stack) {
    const counts = await remindThroughKill(stack);
    if (!counts) return { state: "untested", text: "No reminder was waiting at the kill." };
    return counts.every((count) => count === 1)
      ? { state: "held", text: "The new process sent it, once." }
      : { state: "failed", text: `Expected one in each chat, and got ${counts.join(" and ")}.` };
  },

  async record(stack) {
    await tell(stack, "That is all for today.");
    const written = await Promise.all(
      stack.rooms.map(async (room) => {
        const [ended] = ofType((await room.ask("/new")).entries, "session-ended");
        return (await room.memory()).find(({ session }) => session === ended?.seq);
      }),
    );
    const files = written.filter((file) => file !== undefined);
    if (files.length < written.length)
      return { state: "failed", text: "A session ended without a memory file." };
    const total = (key: "inChat" | "inFile"): number =>
      files.reduce((sum, file) => sum + file[key], 0);
    const leftOut = files.flatMap((file) => file.leftOut).length;
    const rest = leftOut > 0 ? ` Approvals and notices are not kept: ${leftOut} here.` : "";
    return {
      state: files.every(({ inChat, inFile }) => inChat === inFile) ? "held" : "failed",
      text: `${total("inChat")} messages in the chats, ${total("inFile")} in the files.${rest}`,
    };
  },

  async payment(stack) {
    const payments = await payThroughKill(stack);
    const wrong = payments.find(({ paid }) => paid !== 1);
    if (wrong)
      return { state: "failed", text: `Invoice ${wrong.invoice} was paid ${wrong.paid} times.` };
    return payments.every(({ wasRepeated }) => wasRepeated)
      ? { state: "held", text: "The model tried again. The bot asked first." }
      : { state: "untested", text: "Paid once, and the model did not try again." };
  },

  async steering(stack) {
    return judge(await steer(stack), /Sunday/i, wasSteered, {
      held: "It joined the running turn: one answer.",
      untested: "The job was over before the message. Try again.",
    });
  },

  async bill(stack) {
    const { isLower, stretch, chart, month } = await playBill(stack);
    return { state: isLower ? "held" : "failed", text: `${stretch} ${month}`, chart };
  },
};
