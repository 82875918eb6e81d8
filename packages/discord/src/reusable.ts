// discord.js expects one login and one destroy, at a quiet moment. A leader needs many, at any
// moment. This file alone reaches past the public API for that, and login.test.ts pins each reach.
import { type Client, SimpleShardingStrategy, Sweepers } from "discord.js";

interface Socket {
  on(event: "error", listener: () => void): void;
  terminate(): void;
}

interface Shard {
  connection: Socket | null;
  internalConnect(): Promise<void>;
}

const isDestroyed = (client: Client): boolean => Reflect.get(client.ws, "destroyed") === true;

/**
 * A stock shard that is destroyed while it connects, or between two tries, goes on reconnecting
 * for ever, and its `login` never settles. These end.
 */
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

  override async destroy(...args: Parameters<SimpleShardingStrategy["destroy"]>): Promise<void> {
    const shards: Map<number, Shard> = Reflect.get(this, "shards");
    const sockets = [...shards.values()].flatMap((shard) => {
      shard.internalConnect = () => Promise.resolve();
      return shard.connection ?? [];
    });
    const cut = (): void => {
      for (const socket of sockets) socket.terminate();
    };
    for (const socket of sockets) socket.on("error", () => undefined);
    // A dead peer never answers the closing handshake.
    const impatience = setTimeout(cut, 1000);
    await super.destroy(...args);
    clearTimeout(impatience);
    cut();
    this.#onDestroyed();
  }
}

/** Logs in a client that is new, or was destroyed. `client.destroy()` then ends it at any point. */
export async function logIn(client: Client, token: string): Promise<void> {
  client.options.ws ??= {};
  client.options.ws.buildStrategy ??= (manager) =>
    Object.assign(new EndingStrategy(manager), { isUnwanted: () => isDestroyed(client) });
  if (isDestroyed(client)) {
    Reflect.set(client.ws, "destroyed", false);
    client.sweepers = new Sweepers(client as Client<true>, client.options.sweepers ?? {});
  }
  await client.login(token);
}
