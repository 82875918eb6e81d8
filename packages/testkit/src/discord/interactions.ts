import { randomUUID } from "node:crypto";
import * as z from "zod";
import { type Gateway, INTENT } from "./gateway.js";
import { channelPayload, memberPayload, messagePayload } from "./payloads.js";
import { applyEdit, type PostForm, postSchema, requireContent } from "./posts.js";
import { parseForm, Refusal, type Routes, unknownMessage } from "./router.js";
import {
  addMessage,
  type Json,
  type Message,
  type Room,
  removeMessage,
  type User,
  type World,
} from "./world.js";

const DEADLINE_MS = 3000;
const EPHEMERAL = 1 << 6;
const THINKING = "(thinking)";

const callbackSchema = z.object({ type: z.literal([4, 5, 6, 7]), data: postSchema.default({}) });

export interface Interaction {
  id: string;
  room: Room;
  state: "waiting" | "acknowledged" | "expired";
  /** The message with the pressed button. */
  source?: Message | undefined;
  original?: Message | undefined;
  responses: Message[];
}

export interface Interactions {
  routes: Routes;
  /** Resolves once the bot has acknowledged the interaction, or the time for that has run out. */
  start(room: Room, user: User, data: Json, source?: Message): Promise<Interaction>;
  /** The bot's response to the person, or `undefined` while there is none. */
  told(interaction: Interaction): string | undefined;
  privateReplies(): string[];
}

export function createInteractions(world: World, gateway: Gateway): Interactions {
  const byToken = new Map<string, Interaction>();
  // Ephemeral messages live in a copy of their room, so that no history shows them.
  const hidden: Message[] = [];

  function respond(interaction: Interaction, form: PostForm): Message {
    const ephemeral = (form.flags ?? 0) & EPHEMERAL;
    const room = ephemeral ? { ...interaction.room, messages: hidden } : interaction.room;
    const message = addMessage(world, room, {
      author: world.bot,
      content: form.content ?? THINKING,
      rows: form.components ?? [],
    });
    interaction.responses.push(message);
    if (!ephemeral) gateway.announce(message);
    return message;
  }

  function acknowledged([application, token]: string[]): Interaction {
    const interaction = byToken.get(String(token));
    if (application === world.bot.id && interaction?.state === "acknowledged") return interaction;
    throw new Refusal(404, 10015, "Unknown Webhook");
  }

  function original(params: string[]): Message {
    const message = acknowledged(params).original;
    if (message?.room.messages.includes(message)) return message;
    throw unknownMessage();
  }

  return {
    routes: {
      "POST /interactions/*/*/callback": ({ params: [id, token], body }) => {
        const interaction = byToken.get(String(token));
        if (!interaction || interaction.id !== id || interaction.state === "expired") {
          throw new Refusal(404, 10062, "Unknown interaction");
        }
        if (interaction.state === "acknowledged") {
          throw new Refusal(400, 40060, "Interaction has already been acknowledged.");
        }
        const { type, data } = parseForm(callbackSchema, body);
        if (type === 4) requireContent(data);
        if (type <= 5) interaction.original = respond(interaction, data);
        else if (!interaction.source) throw new Refusal(400, 50035, "Invalid Form Body");
        else interaction.original = interaction.source;
        if (type === 7) applyEdit(interaction.original, data);
        interaction.state = "acknowledged";
        return {};
      },
      "POST /webhooks/*/*": ({ params, body }) => {
        const form = parseForm(postSchema, body);
        requireContent(form);
        return { body: messagePayload(world, respond(acknowledged(params), form)) };
      },
      "PATCH /webhooks/*/*/messages/@original": ({ params, body }) => {
        const message = original(params);
        applyEdit(message, parseForm(postSchema, body));
        return { body: messagePayload(world, message) };
      },
      "DELETE /webhooks/*/*/messages/@original": ({ params }) => {
        const message = original(params);
        removeMessage(message);
        return {};
      },
    },
    async start(room: Room, user: User, data: Json, source?: Message): Promise<Interaction> {
      const token = randomUUID();
      const id = world.nextId();
      const interaction: Interaction = { id, room, source, state: "waiting", responses: [] };
      byToken.set(token, interaction);
      gateway.dispatch("INTERACTION_CREATE", INTENT.none, {
        id,
        token,
        data,
        type: source ? 3 : 2,
        version: 1,
        application_id: world.bot.id,
        channel_id: room.id,
        channel: channelPayload(world, room),
        locale: "en-US",
        app_permissions: "0",
        entitlements: [],
        authorizing_integration_owners: {},
        ...(source && { message: messagePayload(world, source) }),
        ...(room.recipient
          ? { user }
          : { guild_id: world.guild, member: { ...memberPayload(world, user), user } }),
      });
      const deadline = setTimeout(() => {
        interaction.state = "expired";
        world.watch.changed();
      }, DEADLINE_MS);
      await world.watch.until(() => interaction.state !== "waiting");
      clearTimeout(deadline);
      return interaction;
    },
    told: ({ responses }: Interaction): string | undefined =>
      responses.find(({ content }) => content !== THINKING)?.content,
    privateReplies: (): string[] => hidden.map(({ content }) => content),
  };
}
