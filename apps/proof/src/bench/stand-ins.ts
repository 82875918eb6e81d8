import type { Place } from "@turnkeeper/core";
import {
  type ChatStandIn,
  type ModelStandIn,
  type Person,
  type Script,
  startModel,
  startSlack,
  startTelegram,
  type TelegramStandIn,
} from "@turnkeeper/testkit";
import type { Bench } from "./section.js";

export const QUESTION = "What is the weather like on the coast today?";
export const ANSWER = "It is mild and dry, with a light wind from the west";

export const instantModel = ({ scope }: Bench, script?: Script): Promise<ModelStandIn> =>
  scope.open(() => startModel(script ?? (() => ANSWER), { keepRequests: false }));

/** A platform's stand-in with a stopwatch. Each time is taken as the bot's call arrives. */
export interface TimedChat<StandIn extends ChatStandIn = ChatStandIn> {
  chat: StandIn;
  /** The person who writes in every group. */
  ada: Person;
  /** A new direct chat. */
  direct(): Place;
  /** The time from the update entering to the reply arriving. Any reply but `ANSWER` rejects. */
  ask(place: Place): Promise<number>;
  /** As `ask`, with a message of the caller's. */
  say(place: Place, text: string): Promise<number>;
  /** Rejects all that is being waited for. */
  fail(error: Error): void;
}

export interface TimedTelegram extends TimedChat<TelegramStandIn> {
  /** The `performance.now()` of the next `getUpdates` that waits for updates. */
  nextPoll(): Promise<number>;
}

/** The platform that a measured bot is on. */
export type OnPlatform = { telegram: TimedChat } | { slack: TimedChat };
export const timedChatOf = (on: OnPlatform): TimedChat => ("slack" in on ? on.slack : on.telegram);

interface Waiter {
  resolve(at: number): void;
  reject(error: Error): void;
}

interface Stopwatch<StandIn extends ChatStandIn> {
  timed: TimedChat<StandIn>;
  /** Resolves to the time of the next `arrive` with this key, which for a post is its chat's id. */
  arrival(key: string): Promise<number>;
  arrive(key: string, text?: string): undefined;
}

function createStopwatch<StandIn extends ChatStandIn>(chat: StandIn): Stopwatch<StandIn> {
  const ada = chat.person("Ada");
  const people = new Map<string, Person>();
  const waiters = new Map<string, Waiter>();
  const arrival = (key: string): Promise<number> =>
    new Promise((resolve, reject) => waiters.set(key, { resolve, reject }));

  function arrive(key: string, text: string = ANSWER): undefined {
    const at = performance.now();
    // A slow turn gets a status post ahead of its answer.
    if (text.startsWith("Working for")) return;
    const waiter = waiters.get(key);
    waiters.delete(key);
    if (text === ANSWER) waiter?.resolve(at);
    else waiter?.reject(new Error(`The bot posted "${text}" instead of the answer.`));
  }

  async function say(place: Place, text: string): Promise<number> {
    const person = people.get(place.chat);
    const replied = arrival(place.chat);
    const start = performance.now();
    chat.say(place, { from: person ?? ada, text, mention: !person });
    return (await replied) - start;
  }

  const timed: TimedChat<StandIn> = {
    chat,
    ada,
    direct(): Place {
      const person = chat.person("Bob");
      people.set(person.id, person);
      return { chat: person.id };
    },
    ask: (place) => say(place, QUESTION),
    say,
    fail(error: Error): void {
      for (const { reject } of waiters.values()) reject(error);
      waiters.clear();
    },
  };
  return { timed, arrival, arrive };
}

const POLL = "poll";

export async function startTimedTelegram({ scope }: Bench): Promise<TimedTelegram> {
  const chat = await scope.open(startTelegram);
  const { timed, arrival, arrive } = createStopwatch(chat);
  // This hook sees each call as it arrives. It only takes the time, and refuses nothing.
  chat.refuse(({ method, payload }) => {
    if (method === "sendMessage") return arrive(String(payload.chat_id), String(payload.text));
    return method === "getUpdates" && Number(payload.timeout) > 0 ? arrive(POLL) : undefined;
  });
  return { ...timed, nextPoll: () => arrival(POLL) };
}

export async function startTimedSlack({ scope }: Bench): Promise<TimedChat> {
  const chat = await scope.open(startSlack);
  const { timed, arrive } = createStopwatch(chat);
  // This hook sees each post. It only takes the time, and spoils nothing.
  chat.sabotage(({ place, text }) => arrive(place.chat, text));
  return timed;
}
