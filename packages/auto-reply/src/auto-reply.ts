import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Channel } from "@turnkeeper/core";
import { botPolicy, isSharedJournal, likelySetup, parseOptions } from "@turnkeeper/core/internal";
import type * as z from "zod";
import { eraseFiles, finishJoinedJobs, forgetInJoinedChats, purge } from "./admin/forget.js";
import {
  assignJobs,
  type ForgetPersonOptions,
  type ForgottenPerson,
  forgetPerson,
  resumeRequests,
} from "./admin/forget-person.js";
import { assessHealth, createVitals, type Health } from "./admin/health.js";
import { checkConversation, type Post, type Prompt, recordRequest } from "./admin/post.js";
import { type Connection, connectChannel } from "./connection.js";
import { eraseLocally } from "./effects/erasure/job.js";
import { createKnowledge } from "./knowledge/index.js";
import {
  type AutoReplyOptions,
  autoReplyOptionsSchema,
  autoReplySettingsSchema,
  guarded,
} from "./options.js";
import { agentsInUse, createRunners } from "./runners.js";
import type { BotScope, Services } from "./scope.js";
import { createFileSlots } from "./store/files.js";
import { allThenThrow, DEADLINES, supervise } from "./supervision/supervise.js";
import { hasStandingSchedule } from "./worker/standing-schedules.js";

export interface AutoReply {
  /** Starts answering the channel's listed chats, and carries on with their unfinished work. */
  attach(channel: Channel): Promise<void>;
  /** Starts a turn with `text` as the model's instruction. `false`: the key was used before. */
  prompt(channel: Channel, prompt: Prompt): Promise<boolean>;
  /** Posts `text` as the assistant, with no model call. `false`: the key was used before. */
  post(channel: Channel, post: Post): Promise<boolean>;
  /** Erases a conversation's text from the journal, the hooks' files and the runner's. */
  forget(conversation: string): Promise<void>;
  /** Erases what one person, such as `telegram:4242`, said in any conversation, and leaves the rest. */
  forgetPerson(person: string, options?: ForgetPersonOptions): Promise<ForgottenPerson>;
  /** Replaces all the options that are plain data. It throws, and changes nothing, if one is wrong. */
  reconfigure(settings: z.input<typeof autoReplySettingsSchema>): void;
  health(): Health;
  /**
   * Stops receiving, gives running turns `shutdownSeconds` to finish, and closes the runner and the
   * store. A turn that is cut short continues at the next start. A second call ends the wait.
   */
  close(): Promise<void>;
}

const machineZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";

/** The channels that any auto-reply of this process has attached. */
const attachedChannels = new WeakSet<Channel>();

export function createAutoReply<const Inputs extends readonly unknown[] = []>(
  options: AutoReplyOptions<Inputs>,
): AutoReply {
  const {
    runner,
    agents,
    formerAgents,
    store,
    hooks,
    tools,
    transcribe,
    context,
    beforeSend,
    onEvent,
    ...settings
  } = parseOptions("createAutoReply", autoReplyOptionsSchema, options);
  const policy = botPolicy(settings, machineZone);
  const runners = createRunners({ runner, agents, formerAgents });
  const report = guarded(onEvent);
  const closing = new AbortController();
  const halted = new AbortController();
  // Every held conversation listens to both.
  setMaxListeners(0, closing.signal, halted.signal);
  const services: Services = {
    runners,
    store,
    hooks,
    tools,
    transcribe,
    context,
    beforeSend,
    vitals: createVitals(),
    policy,
    instance: randomUUID(),
    channels: new Set(),
    bots: new Map(),
    runs: new Map(),
    fileSlots: createFileSlots(),
    erasing: { last: Promise.resolve() },
    knowledge: createKnowledge([store, ...hooks], report),
    spending: { writing: new Set() },
    report,
    closing: closing.signal,
    halted: halted.signal,
  };
  const connections = new Map<Channel, Connection>();
  let storeReady: Promise<void> | undefined;
  let requestsResumed: Promise<void> | undefined;
  let closed: Promise<void> | undefined;

  async function onForgotten(conversation: string): Promise<void> {
    await Promise.all(
      [...connections.values()].map((connection) => connection.released(conversation)),
    );
    await forgetInJoinedChats(services, conversation);
    await eraseFiles(services, conversation);
    // A chat's `schedule` went with its journal, and starts anew.
    for (const connection of connections.values())
      if (hasStandingSchedule(connection.scope(), conversation)) connection.reconfigure();
  }

  function attached(caller: string, channel: Channel): BotScope {
    const scope = connections.get(channel)?.scope();
    if (scope && !closed) return scope;
    throw new Error(
      `${caller}() needs a channel that is attached and logged in. Await attach() first.`,
    );
  }

  async function shutDown(): Promise<void> {
    closing.abort();
    const grace = setTimeout(() => halted.abort(), policy.shutdownSeconds * 1000);
    await Promise.allSettled([...connections.values()].map((connection) => connection.close()));
    for (const channel of connections.keys()) attachedChannels.delete(channel);
    await Promise.all(services.spending.writing);
    clearTimeout(grace);
    services.knowledge.close();
    try {
      await allThenThrow(
        runners.all.map((it) => supervise("The runner's close", DEADLINES.close, () => it.close())),
      );
    } finally {
      await Promise.allSettled([storeReady, ...runners.started.values(), requestsResumed]);
      await supervise("The store's close", DEADLINES.close, () => store.close());
    }
  }

  return {
    async attach(channel: Channel): Promise<void> {
      runners.check(policy, [channel]);
      services.knowledge.open([policy, ...(channel.chats ?? [])]);
      const needed = agentsInUse(channel, policy).map(runners.of);
      services.channels.add(channel);
      // The store comes first: it refuses a second process before that polls or touches a CLI.
      storeReady ??= supervise("The store's start", DEADLINES.maintenance, () =>
        store.start({
          report,
          onForgotten,
          onErased: (id, seq) =>
            isSharedJournal(id) ? assignJobs(services, seq) : eraseLocally(services, id, seq),
        }),
      ).catch((error: unknown) => {
        storeReady = undefined;
        throw error;
      });
      await storeReady;
      if (closed) throw new Error("This auto-reply is closed. Create another to attach a channel.");
      requestsResumed ??= resumeRequests(services);
      // This is refused here, because cleaning up after a failed `listen` would stop the channel.
      if (attachedChannels.has(channel)) throw new Error("This channel is attached already.");
      attachedChannels.add(channel);
      const likely = likelySetup(policy, tools);
      const runnersReady = allThenThrow(needed.map((it) => runners.start(it, { likely, report })));
      const connection = connectChannel(channel, services, runnersReady);
      connections.set(channel, connection);
      try {
        await connection.ready;
      } catch (error) {
        await connection.close().catch(() => {});
        connections.delete(channel);
        attachedChannels.delete(channel);
        throw error;
      }
    },
    prompt: async (channel, prompt) => recordRequest(attached("prompt", channel), "prompt", prompt),
    post: async (channel, post) => recordRequest(attached("post", channel), "post", post),
    async forget(conversation: string): Promise<void> {
      checkConversation(conversation);
      await supervise("The store's forget", DEADLINES.maintenance, () =>
        store.forget(conversation),
      );
      await onForgotten(conversation);
      await finishJoinedJobs(services, await forgetInJoinedChats(services, conversation));
      await purge(services);
    },
    forgetPerson: (person, given) => forgetPerson(services, person, given),
    reconfigure(given): void {
      const next = botPolicy(
        parseOptions("reconfigure", autoReplySettingsSchema, given),
        machineZone,
      );
      runners.check(next, [...connections.keys()]);
      services.knowledge.open([next]);
      for (const key of Object.keys(policy)) Reflect.deleteProperty(policy, key);
      Object.assign(policy, next);
      for (const connection of connections.values()) connection.reconfigure();
    },
    health(): Health {
      const channels = [...connections.values()].map((connection) => connection.health());
      const adapters = [store, ...runners.started.keys()].map((it) => it.health?.());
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
