// The only file that uses private fields of discord.js. A leader logs in and out many times, at any
// moment, and the public API cannot do that:
// - A client is destroyed for good, even by a login that fails. Only `ws.destroyed` revives it.
// - A shard that is destroyed while it connects, connects again. Nothing public reaches the shards
//   or closes their sockets, which keep the process alive.
// So the peer range is one minor version, and internals.test.ts fails when any of this changes.
import { setTimeout as sleep } from "node:timers/promises";
import {
  type Client,
  type IIdentifyThrottler,
  type IShardingStrategy,
  SimpleShardingStrategy,
  Sweepers,
} from "discord.js";

interface Socket {
  on(event: "error", listener: () => void): Socket;
  terminate(): void;
}

interface Shard {
  connection: Socket | null;
  internalConnect(): Promise<void>;
  destroy(options?: object): Promise<void>;
}

const isDestroyed = (client: Client): boolean => Reflect.get(client.ws, "destroyed") === true;

/**
 * A stock shard that is destroyed while it connects, or between two tries, destroys itself once
 * more in order to reconnect. That hangs the first call, and keeps the process alive.
 */
async function endShard(shard: Shard, options?: object): Promise<void> {
  const destroy = shard.destroy.bind(shard);
  shard.destroy = () => Promise.resolve();
  shard.internalConnect = () => Promise.resolve();
  const cut = (): void => shard.connection?.on("error", () => undefined).terminate();
  // A dead peer never answers the closing handshake.
  const timeout = setTimeout(cut, 1000);
  await destroy(options);
  clearTimeout(timeout);
  cut();
}

/** Ends the shards for good, and settles a login that is still waiting for them. */
function stoppable(stock: SimpleShardingStrategy, client: Client): IShardingStrategy {
  let onDestroyed = (): void => undefined;
  return {
    spawn: (ids) => stock.spawn(ids),
    send: (id, payload) => stock.send(id, payload),
    fetchStatus: () => stock.fetchStatus(),
    connect: () =>
      new Promise<void>((resolve, reject) => {
        if (isDestroyed(client)) return resolve();
        onDestroyed = resolve;
        stock.connect().then(resolve, reject);
      }),
    async destroy(options): Promise<void> {
      const shards: Map<number, Shard> = Reflect.get(stock, "shards");
      const ending = [...shards.values()].map((shard) => endShard(shard, options));
      shards.clear();
      await Promise.all(ending);
      onDestroyed();
    },
  };
}

/** Discord allows a new session every five seconds. The stock wait for it cannot be cut short. */
function abortableThrottler(): IIdentifyThrottler {
  let next = 0;
  return {
    async waitForIdentify(_shard: number, signal: AbortSignal): Promise<void> {
      while (Date.now() < next) await sleep(next - Date.now(), undefined, { signal });
      next = Date.now() + 5500;
    },
  };
}

/**
 * Gives a `login` that also works on a client that was destroyed. `client.destroy()` then ends it
 * at any point.
 */
export function reusableLogin(client: Client, token: string): () => Promise<void> {
  client.options.ws ??= {};
  const { ws } = client.options;
  const { buildStrategy } = ws;
  ws.buildIdentifyThrottler ??= abortableThrottler;
  ws.buildStrategy = (manager) => {
    const strategy = buildStrategy?.(manager) ?? new SimpleShardingStrategy(manager);
    return strategy instanceof SimpleShardingStrategy ? stoppable(strategy, client) : strategy;
  };
  return async () => {
    if (isDestroyed(client)) {
      Reflect.set(client.ws, "destroyed", false);
      client.sweepers = new Sweepers(client as Client<true>, client.options.sweepers ?? {});
    }
    await client.login(token);
  };
}
