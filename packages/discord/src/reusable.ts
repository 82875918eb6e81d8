// discord.js expects one login and one destroy, at a quiet moment. A leader needs many, at any
// moment. This file alone reaches past the public API for that, and login.test.ts pins each reach.
import { setTimeout as sleep } from "node:timers/promises";
import { type Client, type IIdentifyThrottler, SimpleShardingStrategy, Sweepers } from "discord.js";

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
  const impatience = setTimeout(cut, 1000);
  await destroy(options);
  clearTimeout(impatience);
  cut();
}

/** Ends its shards for good, and settles a login that is still waiting for them. */
class EndingStrategy extends SimpleShardingStrategy {
  isUnwanted: () => boolean = () => false;
  #onDestroyed: () => void = () => undefined;

  override connect(): Promise<void> {
    if (this.isUnwanted()) return Promise.resolve();
    return new Promise((resolve, reject) => {
      this.#onDestroyed = resolve;
      super.connect().then(resolve, reject);
    });
  }

  override async destroy(options?: object): Promise<void> {
    const shards: Map<number, Shard> = Reflect.get(this, "shards");
    const ending = [...shards.values()].map((shard) => endShard(shard, options));
    shards.clear();
    await Promise.all(ending);
    this.#onDestroyed();
  }
}

/** Discord allows a new session every five seconds. The stock wait for it cannot be cut short. */
function endingThrottler(): IIdentifyThrottler {
  let next = 0;
  return {
    async waitForIdentify(_shard: number, signal: AbortSignal): Promise<void> {
      while (Date.now() < next) await sleep(next - Date.now(), undefined, { signal });
      next = Date.now() + 5500;
    },
  };
}

/** Logs in a client that is new, or was destroyed. `client.destroy()` then ends it at any point. */
export async function logIn(client: Client, token: string): Promise<void> {
  client.options.ws ??= {};
  client.options.ws.buildIdentifyThrottler ??= endingThrottler;
  client.options.ws.buildStrategy ??= (manager) =>
    Object.assign(new EndingStrategy(manager), { isUnwanted: () => isDestroyed(client) });
  if (isDestroyed(client)) {
    Reflect.set(client.ws, "destroyed", false);
    client.sweepers = new Sweepers(client as Client<true>, client.options.sweepers ?? {});
  }
  await client.login(token);
}
