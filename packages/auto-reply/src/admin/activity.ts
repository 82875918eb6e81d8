// The figures and lists of `turnkeeper report`.

import { parseConversationId, type Store } from "@turnkeeper/core";
import {
  type ActivityItem,
  clip,
  DAY,
  dayOf,
  fromWallClock,
  isSharedJournal,
  parseOptions,
  readActivity,
  readNames,
} from "@turnkeeper/core/internal";
import { conversationsOf, pacedReader } from "../store/calls.js";
import { periodSchema, usageReport } from "./usage.js";

export interface DayActivity {
  /** `YYYY-MM-DD`, in the bot's time zone. */
  day: string;
  questions: number;
  failures: number;
  costUsd: number;
}

/** A chat with all its threads, or a person. */
export interface Asker {
  id: string;
  name: string | undefined;
  questions: number;
  costUsd: number;
}

export interface ListedQuestion {
  at: number;
  conversation: string;
  chatName: string | undefined;
  /** A person's name, or what else began the turn, such as "A schedule". */
  from: string;
  text: string;
  /** Why it got no answer, why it was handed over, or what was searched for. */
  detail: string;
}

/** `latest` holds at most 100 of the `count` questions, newest first. */
export interface QuestionList {
  count: number;
  latest: ListedQuestion[];
}

export interface ActivityReport {
  days: DayActivity[];
  /** The busiest come first. */
  chats: Asker[];
  people: Asker[];
  handovers: QuestionList;
  unanswered: QuestionList;
  missedSearches: QuestionList;
}

const MOST_LISTED = 100;
const TEXT_CHARS = 500;

function chatOf(conversation: string): string {
  const { platform, bot, chat } = parseConversationId(conversation);
  return `${platform}:${bot}:${chat}`;
}

function countQuestion(askers: Map<string, Asker>, id: string, name: string | undefined): void {
  const asker = askers.get(id) ?? { id, name, questions: 0, costUsd: 0 };
  askers.set(id, { ...asker, name: asker.name ?? name, questions: asker.questions + 1 });
}

function addToList(list: QuestionList, question: ListedQuestion): void {
  list.count += 1;
  list.latest = [...list.latest, question].sort((a, b) => b.at - a.at).slice(0, MOST_LISTED);
}

const busiestFirst = (askers: Map<string, Asker>): Asker[] =>
  [...askers.values()].sort((a, b) => b.questions - a.questions);

/** How the last `days` went. Erased people and deleted messages are in none of its lists. */
export async function activityReport(
  store: Store,
  options: { days?: number | undefined; timeZone?: string | undefined } = {},
): Promise<ActivityReport> {
  const period = parseOptions("activityReport", periodSchema, options);
  const { timeZone } = period;
  const firstDay = Date.parse(dayOf(Date.now(), timeZone)) - (period.days - 1) * DAY;
  const days = new Map<string, DayActivity>();
  for (let index = 0; index < period.days; index += 1) {
    const day = dayOf(firstDay + index * DAY, "UTC");
    days.set(day, { day, questions: 0, failures: 0, costUsd: 0 });
  }
  const chats = new Map<string, Asker>();
  const people = new Map<string, Asker>();
  const handovers: QuestionList = { count: 0, latest: [] };
  const unanswered: QuestionList = { count: 0, latest: [] };
  const missedSearches: QuestionList = { count: 0, latest: [] };

  function note(item: ActivityItem, conversation: string, chatName: string | undefined): void {
    function list(into: QuestionList, from: string, words: string, detail?: string): void {
      if (detail === undefined) return;
      const asked = { at: item.at, conversation, chatName, from, text: clip(words, TEXT_CHARS) };
      addToList(into, { ...asked, detail: clip(detail, TEXT_CHARS) });
    }
    if (item.type === "handover") {
      list(handovers, item.from, item.text, item.reason);
      return;
    }
    const day = days.get(dayOf(item.at, timeZone));
    if (day) day[item.type === "question" ? "questions" : "failures"] += 1;
    if (item.type !== "question") return;
    const { platform } = parseConversationId(conversation);
    countQuestion(chats, chatOf(conversation), chatName);
    countQuestion(people, `${platform}:${item.from.id}`, item.from.name);
    list(handovers, item.from.name, item.text, item.handover);
    list(unanswered, item.from.name, item.text, item.unanswered);
    list(missedSearches, item.from.name, item.text, item.missedSearches?.join("; "));
  }

  for await (const conversation of conversationsOf(store)) {
    if (isSharedJournal(conversation)) continue;
    const read = pacedReader(store, conversation);
    const { chat } = await readNames(read, []);
    for await (const item of readActivity(read, fromWallClock(firstDay, timeZone)))
      note(item, conversation, chat);
  }
  for (const { day, conversation, sender = "", costUsd } of await usageReport(store, period)) {
    for (const total of [days.get(day), chats.get(chatOf(conversation)), people.get(sender)])
      if (total) total.costUsd += costUsd;
  }
  return {
    days: [...days.values()],
    chats: busiestFirst(chats),
    people: busiestFirst(people),
    handovers,
    unanswered,
    missedSearches,
  };
}
