import { listOf } from "@turnkeeper/channel-kit";
import type { Attachment } from "@turnkeeper/core/adapter";
import * as z from "zod";
import type { Me } from "../identity.js";
import { timeOf, toMarkdown } from "./formatting.js";
import { nameOf } from "./names.js";
import { count, join, note, other, price } from "./phrases.js";
import {
  boolean,
  entitiesSchema,
  lenient,
  number,
  partySchema,
  string,
  type WireEntity,
} from "./wire.js";

/** A message, an external reply, a rich block and a poll's media all name their contents alike. */
type Holder = Record<string, unknown>;
type Reader = (value: unknown, me: Me) => Attachment[];

/** A poll's media may not hold a poll or paid media, so that reading cannot recurse without end. */
const media = z.looseObject({ poll: z.never().optional(), paid_media: z.never().optional() });

const words = (me: Me, text = "", entities: WireEntity[] = []): string =>
  toMarkdown({ text, entities }, me);
/** Reads one field with its schema. A value that is not even the right kind of thing gives nothing. */
const reader =
  <Value>(schema: z.ZodType<Value>, read: (value: Value, me: Me) => Attachment[]): Reader =>
  (value, me) => {
    const { data } = schema.safeParse(value);
    return data === undefined ? [] : read(data, me);
  };

const described = <Value>(
  name: string,
  schema: z.ZodType<Value>,
  describe: (value: Value, me: Me) => string,
): Reader => reader(schema, (value, me) => [other(name, describe(value, me))]);

const fileSchema = lenient({
  file_size: number,
  file_name: string,
  mime_type: string,
  performer: string,
  title: string,
}).extend({ file_id: string });

function fileOf(name: string, file: z.infer<typeof fileSchema>): Attachment[] {
  const kind = file.mime_type?.startsWith("image/") ? "image" : "file";
  const track = join(" - ", file.performer, file.title);
  const attachment: Attachment = {
    kind: name === "voice" ? "voice" : kind,
    name: file.file_name ?? name,
    ref: file.file_id,
    ...(file.mime_type !== undefined && { mimeType: file.mime_type }),
    ...(file.file_size !== undefined && { bytes: file.file_size }),
  };
  return track ? [attachment, other("track", track)] : [attachment];
}

const file = (name: string): Reader => reader(fileSchema, (value) => fileOf(name, value));

// Telegram lists a photo's sizes from small to large, and keeps each as a JPEG.
const photo = reader(listOf(fileSchema), (sizes) =>
  sizes.slice(-1).flatMap((size) => fileOf("photo", { ...size, mime_type: "image/jpeg" })),
);

const locationSchema = lenient({ latitude: number, longitude: number, live_period: number });
const coordinates = ({ latitude, longitude }: z.infer<typeof locationSchema> = {}): string =>
  latitude === undefined || longitude === undefined ? "" : `${latitude}, ${longitude}`;

const optionSchema = lenient({
  persistent_id: string,
  text: string,
  text_entities: entitiesSchema,
  voter_count: number,
  media,
});
const pollSchema = lenient({
  type: string,
  question: string,
  question_entities: entitiesSchema,
  description: string,
  description_entities: entitiesSchema,
  explanation: string,
  explanation_entities: entitiesSchema,
  options: listOf(optionSchema),
  correct_option_ids: listOf(number),
  allows_multiple_answers: boolean,
  is_closed: boolean,
  media,
  explanation_media: media,
});

function pollOf(poll: z.infer<typeof pollSchema>, me: Me): Attachment[] {
  const { options = [], explanation } = poll;
  const state = note(poll.allows_multiple_answers && "several answers", poll.is_closed && "closed");
  const text = join(
    "\n",
    join(" ", words(me, poll.question, poll.question_entities), state),
    words(me, poll.description, poll.description_entities),
    ...options.map(({ text, text_entities, voter_count: votes }, index) => {
      const isCorrect = poll.correct_option_ids?.includes(index);
      const result = note(votes && count(votes, "vote"), isCorrect && "correct");
      return join(" ", "-", words(me, text, text_entities), result);
    }),
    explanation && `Explanation: ${words(me, explanation, poll.explanation_entities)}`,
  );
  const holders = [poll.media, ...options.map((option) => option.media), poll.explanation_media];
  return [
    other(poll.type === "quiz" ? "quiz" : "poll", text),
    ...holders.flatMap((holder) => (holder ? contentsOf(holder, me) : [])),
  ];
}

const checklistSchema = lenient({
  title: string,
  title_entities: entitiesSchema,
  tasks: listOf(
    lenient({ id: number, text: string, text_entities: entitiesSchema, completion_date: number }),
  ),
});

const giveawaySchema = lenient({
  winner_count: number,
  winners: listOf(partySchema),
  chats: listOf(partySchema),
  winners_selection_date: number,
  prize_description: string,
  prize_star_count: number,
  premium_subscription_month_count: number,
});

function describeGiveaway(giveaway: z.infer<typeof giveawaySchema>): string {
  const { chats = [], winners = [], premium_subscription_month_count: months } = giveaway;
  const drawn = timeOf(giveaway.winners_selection_date);
  const premium = months && `${count(months, "month")} of Premium`;
  return join(
    "; ",
    join(", ", giveaway.prize_description, count(giveaway.prize_star_count, "Star"), premium),
    join(": ", count(giveaway.winner_count, "winner"), winners.map(nameOf).join(", ")),
    chats.length > 0 && `for members of ${chats.map(nameOf).join(", ")}`,
    drawn && `drawn on ${drawn}`,
  );
}

/**
 * The first field that can be read is the content. For older bots, Telegram sends a second field
 * too: a document with an animation, a photo with a live photo, and a location with a venue.
 */
const CONTENTS: Record<string, Reader> = {
  live_photo: reader(z.looseObject({}), (live, me) => photo(live.photo, me)),
  photo,
  voice: file("voice"),
  voice_note: file("voice"),
  animation: file("animation"),
  document: file("document"),
  audio: file("audio"),
  video: file("video"),
  video_note: file("video note"),
  sticker: described("sticker", lenient({ emoji: string }), ({ emoji = "" }) => emoji),
  venue: described(
    "venue",
    lenient({ title: string, address: string, location: locationSchema }),
    ({ title, address, location }) =>
      join(" ", join(", ", title, address), note(coordinates(location))),
  ),
  location: reader(locationSchema, (location) => [
    other(location.live_period ? "live location" : "location", coordinates(location)),
  ]),
  contact: described(
    "contact",
    lenient({ first_name: string, last_name: string, phone_number: string, vcard: string }),
    ({ first_name, last_name, phone_number, vcard }) => {
      // The vCard has further numbers and addresses. Its picture and its header lines are left out.
      const card = vcard
        ?.replace(/\r?\n[ \t]/g, "")
        .match(/^(\w+\.)?(TEL|EMAIL|ADR|ORG|TITLE|URL|BDAY|NOTE|NICKNAME)[;:].*/gim);
      return join(
        "\n",
        join(", ", join(" ", first_name, last_name), phone_number),
        ...(card ?? []),
      );
    },
  ),
  poll: reader(pollSchema, pollOf),
  dice: described("dice", lenient({ emoji: string, value: number }), ({ emoji, value }) =>
    join(" ", emoji, value),
  ),
  checklist: described("checklist", checklistSchema, ({ title, title_entities, tasks = [] }, me) =>
    join(
      "\n",
      words(me, title, title_entities),
      ...tasks.map(
        (task) =>
          `- [${task.completion_date ? "x" : " "}] ${words(me, task.text, task.text_entities)}`,
      ),
    ),
  ),
  story: described("story", lenient({ chat: partySchema }), ({ chat }) =>
    chat ? `by ${nameOf(chat)}` : "",
  ),
  game: described(
    "game",
    lenient({ title: string, description: string, text: string, text_entities: entitiesSchema }),
    (game, me) =>
      join("\n", game.title, game.description, words(me, game.text, game.text_entities)),
  ),
  invoice: described(
    "invoice",
    lenient({ title: string, description: string, currency: string, total_amount: number }),
    ({ title, description, total_amount, currency }) =>
      join("\n", join(" ", title, note(price(total_amount, currency))), description),
  ),
  paid_media: reader(
    lenient({ star_count: number, paid_media: listOf(media) }),
    ({ star_count, paid_media: items = [] }, me) => [
      other("paid media", join(" for ", count(items.length, "item"), count(star_count, "Star"))),
      ...items.flatMap((item) => contentsOf(item, me)),
    ],
  ),
  giveaway: described("giveaway", giveawaySchema, describeGiveaway),
  giveaway_winners: described("giveaway winners", giveawaySchema, describeGiveaway),
  link: described("link", lenient({ url: string }), ({ url = "" }) => url),
};

/** The files, and what a person reads in a poll, a place and the like. */
export function contentsOf(holder: Holder, me: Me): Attachment[] {
  for (const [field, read] of Object.entries(CONTENTS)) {
    const found = holder[field] === undefined ? [] : read(holder[field], me);
    if (found.length > 0) return found;
  }
  return [];
}

/** The task of a checklist, or the option of a poll, that a reply is to. */
export function itemOf(holder: Holder, id: number | string | undefined): string | undefined {
  if (id === undefined) return undefined;
  const tasks = checklistSchema.safeParse(holder.checklist).data?.tasks;
  const options = pollSchema.safeParse(holder.poll).data?.options;
  return (tasks?.find((task) => task.id === id) ?? options?.find((one) => one.persistent_id === id))
    ?.text;
}

export const isLiveLocation = (holder: Holder): boolean =>
  Boolean(locationSchema.safeParse(holder.location).data?.live_period);
