import type { Place } from "@turnkeeper/core";
import {
  type ModelStandIn,
  type Person,
  type Script,
  startModel,
  startTelegram,
  type TelegramStandIn,
} from "@turnkeeper/testkit";
import type { Bench } from "./section.js";

export const QUESTION = "What is the weather like on the coast today?";
export const ANSWER = "It is mild and dry, with a light wind from the west";

export const instantModel = ({ scope }: Bench, script?: Script): Promise<ModelStandIn> =>
  scope.own(
    () => startModel(script ?? (() => ANSWER), { keepRequests: false }),
    (model) => model.close(),
  );

/** A Telegram stand-in with a stopwatch. Each time is taken as the bot's call arrives. */
export interface TimedTelegram {
  chat: TelegramStandIn;
  /** The person who writes in every group. */
  ada: Person;
  /** A new direct chat. */
  direct(): Place;
  /** The time from the update entering to the reply arriving. Any reply but `ANSWER` rejects. */
  ask(place: Place): Promise<number>;
  /** As `ask`, with a message of the caller's. */
  say(place: Place, text: string): Promise<number>;
  /** The `performance.now()` of the next `getUpdates` that waits for updates. */
  nextPoll(): Promise<number>;
  /** Rejects all that is being waited for. */
  fail(error: Error): void;
}

interface Waiter {
  resolve(at: number): void;
  reject(error: Error): void;
}

const POLL = "poll";

export async function startTimedTelegram({ scope }: Bench): Promise<TimedTelegram> {
  const chat = await scope.own(startTelegram, (standIn) => standIn.close());
  const ada = chat.person("Ada");
  const people = new Map<string, Person>();
  /** The keys are chat ids, and `POLL` for the next poll. */
  const waiters = new Map<string, Waiter>();
  const arrival = (key: string): Promise<number> =>
    new Promise((resolve, reject) => waiters.set(key, { resolve, reject }));

  // This hook sees each call as it arrives. It only takes the time, and refuses nothing.
  chat.refuse(({ method, payload }) => {
    const at = performance.now();
    const isPoll = method === "getUpdates" && Number(payload.timeout) > 0;
    if (!isPoll && method !== "sendMessage") return undefined;
    // A slow turn gets a status post ahead of its answer.
    if (String(payload.text).startsWith("Working for")) return undefined;
    const key = isPoll ? POLL : String(payload.chat_id);
    const waiter = waiters.get(key);
    waiters.delete(key);
    if (isPoll || payload.text === ANSWER) waiter?.resolve(at);
    else waiter?.reject(new Error(`The bot posted "${payload.text}" instead of the answer.`));
    return undefined;
  });

  async function say(place: Place, text: string): Promise<number> {
    const person = people.get(place.chat);
    const replied = arrival(place.chat);
    const start = performance.now();
    chat.say(place, { from: person ?? ada, text, mention: !person });
    return (await replied) - start;
  }

  return {
    chat,
    ada,
    direct(): Place {
      const person = chat.person("Bob");
      people.set(person.id, person);
      return { chat: person.id };
    },
    ask: (place) => say(place, QUESTION),
    say,
    nextPoll: () => arrival(POLL),
    fail(error: Error): void {
      for (const { reject } of waiters.values()) reject(error);
      waiters.clear();
    },
  };
}
