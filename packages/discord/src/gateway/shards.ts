// A shard is one WebSocket to Discord's gateway. A stock shard of discord.js that is destroyed while
// it connects takes that for a failed attempt, and connects again. A machine can lose the lead at
// any moment, so the client gets a sharding strategy whose shards stay stopped.
import { Collection } from "@discordjs/collection";
import {
  CloseCodes,
  type FetchingStrategyOptions,
  type IContextFetchingStrategy,
  type IShardingStrategy,
  managerToFetchingStrategyOptions,
  SimpleContextFetchingStrategy,
  type WebSocketManager,
  WebSocketShard,
  type WebSocketShardDestroyOptions,
  WebSocketShardEvents,
} from "@discordjs/ws";
import { unlessAborted } from "@turnkeeper/waiting";

/** discord.js cannot close a socket during its handshake, so a process may wait this long to end. */
const HANDSHAKE_TIMEOUT_MS = 10_000;
/** How long stopping waits for Discord to confirm the close. A dead connection never does. */
const CLOSE_TIMEOUT_MS = 1000;

/** A shard asks its context before each attempt to connect or identify. After a stop, none answers. */
function contextUntil(
  stopped: AbortSignal,
  context: IContextFetchingStrategy,
): IContextFetchingStrategy {
  async function unlessStopped<T>(ask: () => T | PromiseLike<T>): Promise<T> {
    const never = new Promise<never>(() => undefined);
    const answer = await (stopped.aborted ? never : ask());
    return stopped.aborted ? never : answer;
  }
  return {
    options: context.options,
    retrieveSessionInfo: (id) => unlessStopped(() => context.retrieveSessionInfo(id)),
    waitForIdentify: (id, signal) => unlessStopped(() => context.waitForIdentify(id, signal)),
    // By now the client's session may be that of a newer shard.
    updateSessionInfo: (id, session) =>
      stopped.aborted ? undefined : context.updateSessionInfo(id, session),
  };
}

class StoppableShard extends WebSocketShard {
  readonly #stop: AbortController;
  #isOpen = false;
  #closing: Promise<void> | undefined;

  constructor(manager: WebSocketManager, options: FetchingStrategyOptions, id: number) {
    const stop = new AbortController();
    super(contextUntil(stop.signal, new SimpleContextFetchingStrategy(manager, options)), id);
    this.#stop = stop;
    // The client hears a shard's events through the manager, as with the stock strategy.
    const events = manager as unknown as NodeJS.EventEmitter;
    for (const event of Object.values(WebSocketShardEvents)) {
      this.on(event, (payload?: object) => {
        if (!stop.signal.aborted) events.emit(event, { ...payload, shardId: id });
      });
    }
    this.on(WebSocketShardEvents.Hello, () => {
      this.#isOpen = true;
      // The shard starts its heartbeat right after this event, and `destroy` has to come later.
      if (stop.signal.aborted) queueMicrotask(() => void this.destroy());
    });
  }

  /** discord.js calls this itself in order to reconnect. After `stop`, it only closes the socket. */
  override destroy(options?: WebSocketShardDestroyOptions): Promise<void> {
    this.#isOpen = false;
    if (!this.#stop.signal.aborted) return super.destroy(options);
    this.#closing ??= super.destroy({ code: CloseCodes.Normal });
    return this.#closing;
  }

  /** A socket that is not open yet is closed when it opens, or when its handshake times out. */
  async stop(): Promise<void> {
    this.#stop.abort();
    if (this.#isOpen) await unlessAborted(this.destroy(), AbortSignal.timeout(CLOSE_TIMEOUT_MS));
  }
}

/** Its `connect` does not wait for the gateway, so an outage there never fails a login. */
export function stoppableStrategy(manager: WebSocketManager): IShardingStrategy {
  const shards = new Collection<number, StoppableShard>();
  return {
    async spawn(ids: number[]): Promise<void> {
      const stock = await managerToFetchingStrategyOptions(manager);
      const options = { ...stock, handshakeTimeout: HANDSHAKE_TIMEOUT_MS };
      for (const id of ids) shards.set(id, new StoppableShard(manager, options, id));
    },
    connect(): void {
      // A shard that fails to connect tells the client, and keeps trying.
      for (const shard of shards.values()) shard.connect().catch(() => undefined);
    },
    async destroy(): Promise<void> {
      const stopping = shards.map(async (shard, id) => {
        await Promise.all([shard.stop(), manager.options.updateSessionInfo(id, null)]);
      });
      shards.clear();
      await Promise.all(stopping);
    },
    async send(id, payload): Promise<void> {
      const shard = shards.get(id);
      if (!shard) throw new Error(`Shard ${id} of the Discord client is not connected.`);
      await shard.send(payload);
    },
    fetchStatus: () => shards.mapValues(({ status }) => status),
  };
}
