import { type ChatSettings, channelAccessSchema } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { isPerson, isUserGroup } from "./api/ids.js";

const NOT_A_CHAT =
  "Expected a channel's id, such as C0123ABC, which is at the bottom of its details. A direct chat is listed by the person's member id, such as U0123ABC, and not by an id that starts with D.";
const NOT_A_PERSON =
  "Expected a member id, such as U0123ABC, which the menu of a person's profile copies. A user group's id works only in handover.";

const isChat = (id: string): boolean => isPerson(id) || /^[CG][A-Z\d]+$/.test(id);

const namesOnlyPeople = ({ allowFrom, approvers = [], handover = [] }: ChatSettings): boolean =>
  [...(Array.isArray(allowFrom) ? allowFrom : []), ...approvers].every(isPerson) &&
  handover.every((id) => isPerson(id) || isUserGroup(id));

const { chats, admins, blocked } = channelAccessSchema.shape;

export const slackAccessSchema = channelAccessSchema.extend({
  chats: chats
    .refine((list) => !Array.isArray(list) || list.every(({ id }) => isChat(id)), NOT_A_CHAT)
    .refine((list) => !Array.isArray(list) || list.every(namesOnlyPeople), NOT_A_PERSON),
  admins: admins.refine((ids) => ids.every(isPerson), NOT_A_PERSON),
  blocked: blocked.refine((ids = []) => ids.every(isPerson), NOT_A_PERSON),
});

/** An undici `Dispatcher`, such as a `ProxyAgent`. */
export interface Dispatcher {
  dispatch(options: never, handler: never): boolean;
}

export const optionsSchema = slackAccessSchema.extend({
  token: z
    .string()
    .trim()
    .regex(
      /^(?!xapp-|xoxp-)[!-~]+$/,
      "Expected the Bot User OAuth Token, which starts with xoxb-.",
    ),
  appToken: z
    .string()
    .trim()
    .regex(/^(?!xox)[!-~]+$/, "Expected an app-level token, which starts with xapp-."),
  apiRoot: z.url({ protocol: /^https?$/ }).default("https://slack.com/api"),
  /** Whether a question in a channel is answered in its thread, where the chat does not say. */
  threads: z.boolean().default(true),
  /** Carries the requests, the downloads and the socket. */
  dispatcher: z.custom<Dispatcher>((value) => "dispatch" in Object(value)).optional(),
});

export type SlackOptions = z.input<typeof optionsSchema>;
export type Settings = z.output<typeof optionsSchema>;
