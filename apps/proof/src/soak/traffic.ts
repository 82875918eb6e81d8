import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../random.js";
import { injectReceiveFault } from "./faults.js";
import type { Conversation, Stage } from "./stage.js";
import { NEW_SESSION, question } from "./texts.js";

export interface Traffic {
  /** Asks for this many more answers or commands in the background, with a `/new` now and then. */
  ask(more: number): void;
  /** Whether all but the last `batches` calls of `ask` have been served. With 0: whether all is quiet. */
  isSettled(batches: number): boolean;
  /** Ends every session after the last question is sent, so that every message goes into memory. */
  finish(): Promise<void>;
}

export function say(
  { chat, place, people, sent }: Conversation,
  number: number,
  endsSession: boolean,
): void {
  const from = people[number % people.length];
  if (!from) throw new Error("A conversation needs people.");
  const text = endsSession ? NEW_SESSION : question(number);
  const id = chat.say(place, { from, text, mention: !endsSession && people.length > 1 });
  sent.push({ number, id, endsSession });
}

export function createTraffic(stage: Stage): Traffic {
  const { conversations, signal } = stage;
  const [random, faults] = [seeded(stage.seed + 3), seeded(stage.seed + 4)];
  /** The last message of each batch. */
  const batches: { upTo: number }[] = [];
  let sending = Promise.resolve();
  let number = 0;

  return {
    ask(questions: number): void {
      const batch = { upTo: Infinity };
      batches.push(batch);
      sending = sending.then(async () => {
        for (let left = questions; left > 0 && !signal.aborted; left--) {
          const conversation = random.pick(conversations);
          if (random.chance(0.04)) say(conversation, ++number, true);
          say(conversation, ++number, false);
          await injectReceiveFault(stage, faults);
          await sleep(random.below(250));
        }
        batch.upTo = number;
      });
    },
    isSettled(openBatches: number): boolean {
      const upTo = batches.at(-1 - openBatches)?.upTo ?? 0;
      const waits = ({ sent, settledUpTo }: Conversation): boolean =>
        sent.some((it) => !it.endsSession && it.number > settledUpTo && it.number <= upTo);
      return upTo < Infinity && !conversations.some(waits);
    },
    async finish(): Promise<void> {
      await sending;
      for (const conversation of conversations) say(conversation, ++number, true);
    },
  };
}
