import { setMaxListeners } from "node:events";
import { type Channel, parseConversationId } from "@turnkeeper/core";
import { botPolicy, parseOptions, runnerSetup } from "@turnkeeper/core/internal";
import * as z from "zod";
import { type Connection, connectChannel } from "./connection.js";
import { assessHealth, createVitals, type Health } from "./health.js";
import { eraseFiles } from "./hooks.js";
import { conversationAt } from "./inbox.js";
import { type AutoReplyOptions, autoReplyOptionsSchema, guarded } from "./options.js";
import { policyAt, type Services } from "./scope.js";
import { callStore } from "./store-calls.js";
import { DEADLINES, supervise } from "./supervise.js";

/** Something that library code has to say, or to ask the model, in a listed chat. */
export interface Initiative {
  chat: string;
  thread?: string | undefined;
  text: string;
  /** Using a key again in the same conversation does nothing, across restarts too. */
  key: string;
}

export interface AutoReply {
  /** Starts answering the channel's listed chats, and carries on with their unfinished work. */
  attach(channel: Channel): Promise<void>;
  /** Starts a turn with `text` as the model's instruction. `false`: the key was used before. */
  prompt(channel: Channel, initiative: Initiative): Promise<boolean>;
  /** Posts `text` as the assistant, with no model call. `false`: the key was used before. */
  post(channel: Channel, initiative: Initiative): Promise<boolean>;
  /** Erases a conversation's text from the journal, the hooks' files and the runner's. */
  forget(conversation: string): Promise<void>;
  health(): Health;
  /**
   * Stops receiving, gives running turns `shutdownSeconds` to finish, and closes the runner and the
   * store. A turn that is cut short is run again at the next start. A second call ends the wait.
   */
  close(): Promise<void>;
}

const initiativeSchema = z.strictObject({
  chat: z.string(),
  thread: z.string().optional(),
  text: z.string().refine((text) => text.trim() !== "", { error: "The text cannot be blank." }),
  key: z.string().min(1).max(200),
});

export function createAutoReply<const Inputs extends readonly unknown[] = []>(
  options: AutoReplyOptions<Inputs>,
): AutoReply {
  const {
    runner,
    store,
    hooks,
    tools,
    transcribe,
    context,
    beforeSend,
    onEvent,
    shutdownSeconds,
    ...choices
  } = parseOptions("createAutoReply", autoReplyOptionsSchema, options);
  const policy = botPolicy(choices, Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC");
  const report = guarded(onEvent);
  const closing = new AbortController();
  const halted = new AbortController();
  // Every held conversation listens to both.
  setMaxListeners(0, closing.signal, halted.signal);
  const services: Services = {
    runner,
    store,
    hooks,
    tools,
    transcribe,
    context,
    beforeSend,
    vitals: createVitals(),
    policy,
    report,
    closing: closing.signal,
    halted: halted.signal,
  };
  const connections = new Map<Channel, Connection>();
  const bots = new Set<string>();
  let storeReady: Promise<void> | undefined;
  let runnerReady: Promise<void> | undefined;
  let closed: Promise<void> | undefined;

  async function onForgotten(conversation: string): Promise<void> {
    await Promise.all(
      [...connections.values()].map((connection) => connection.released(conversation)),
    );
    await eraseFiles(services, conversation);
  }

  async function initiate(
    type: "prompt" | "post",
    channel: Channel,
    initiative: Initiative,
  ): Promise<boolean> {
    const { text, key, ...place } = parseOptions(type, initiativeSchema, initiative);
    const scope = connections.get(channel)?.scope();
    if (!scope || closed)
      throw new Error(
        `${type}() needs a channel that is attached and logged in. Await attach() first.`,
      );
    await callStore(async () => channel.loadSettings?.(place));
    if (!policyAt(scope, place))
      throw new Error(`Chat ${place.chat} is not listed. Add it to the channel's chats.`);
    const id = `app:${key}`;
    const entry = { type, at: Date.now(), id, text };
    return callStore((signal) => store.record(conversationAt(scope, place), id, entry, signal));
  }

  async function shutDown(): Promise<void> {
    closing.abort();
    const grace = setTimeout(() => halted.abort(), shutdownSeconds * 1000);
    await Promise.allSettled([...connections.values()].map((connection) => connection.close()));
    clearTimeout(grace);
    try {
      await supervise("The runner's close", DEADLINES.close, () => runner.close());
    } finally {
      await Promise.allSettled([storeReady, runnerReady]);
      await supervise("The store's close", DEADLINES.close, () => store.close());
    }
  }

  return {
    async attach(channel: Channel): Promise<void> {
      // The store comes first: it refuses a second process before that polls or touches a CLI.
      storeReady ??= supervise("The store's start", DEADLINES.maintenance, () =>
        store.start({ report, onForgotten }),
      ).catch((error: unknown) => {
        storeReady = undefined;
        throw error;
      });
      await storeReady;
      if (closed) throw new Error("This auto-reply is closed. Create another to attach a channel.");
      if (connections.has(channel)) throw new Error("This channel is attached already.");
      runnerReady ??= supervise("The runner's start", DEADLINES.maintenance, () =>
        runner.start({ likely: runnerSetup(policy, tools), report }),
      ).catch((error: unknown) => {
        runnerReady = undefined;
        throw error;
      });
      const connection = connectChannel(channel, services, runnerReady, bots);
      connections.set(channel, connection);
      try {
        await connection.ready;
      } catch (error) {
        await connection.close().catch(() => {});
        connections.delete(channel);
        throw error;
      }
    },
    prompt: (channel, initiative) => initiate("prompt", channel, initiative),
    post: (channel, initiative) => initiate("post", channel, initiative),
    async forget(conversation: string): Promise<void> {
      parseConversationId(conversation);
      await supervise("The store's forget", DEADLINES.maintenance, () =>
        store.forget(conversation),
      );
      await onForgotten(conversation);
    },
    health(): Health {
      const channels = [...connections.values()].map((connection) => connection.health());
      const adapters = [store.health?.(), runner.health?.()];
      const health = assessHealth(channels, adapters, services.vitals, policy);
      return { ...health, ok: health.ok && !closed };
    },
    close(): Promise<void> {
      if (closed) halted.abort();
      closed ??= shutDown();
      return closed;
    },
  };
}
