import { SimpleShardingStrategy, type WebSocketManager } from "@discordjs/ws";
import { type Client, SimpleShardingStrategy as ClientsOwnStrategy } from "discord.js";
import { type Api, ignoredBody } from "../api/rest.js";
import { stoppableStrategy } from "./shards.js";

/**
 * Connects a client to the gateway and disconnects it, any number of times. `client.destroy()` is
 * final, so the client logs in once, and later connections go through its WebSocket manager.
 */
export interface Connection {
  /** Rejects if Discord cannot be asked for the gateway's address. The client's events tell the rest. */
  open(signal: AbortSignal): Promise<void>;
  close(): Promise<void>;
}

/** discord.js loads the CommonJS build of `@discordjs/ws`, so the stock strategy is two classes. */
const isStock = (strategy: object): boolean =>
  strategy instanceof SimpleShardingStrategy || strategy instanceof ClientsOwnStrategy;

/** A client keeps its manager, also when it is given to a second channel. */
const managers = new WeakMap<Client, WebSocketManager>();

export function createConnection(client: Client, api: Api, token: string): Connection {
  client.options.ws ??= {};
  const { buildStrategy } = client.options.ws;
  client.options.ws.buildStrategy = (manager) => {
    managers.set(client, manager);
    const given = buildStrategy?.(manager);
    return given && !isStock(given) ? given : stoppableStrategy(manager);
  };
  let lastStep: Promise<unknown> = Promise.resolve();

  const disconnect = async (): Promise<void> => managers.get(client)?.destroy();

  async function connect(signal: AbortSignal): Promise<void> {
    // discord.js destroys a client whose login fails. Making the login's one request first keeps an
    // outage from getting that far.
    await api.call("GET /gateway/bot", ignoredBody, { signal });
    const manager = client.token === token ? managers.get(client) : undefined;
    client.rest.setToken(token);
    await (manager ? manager.connect() : client.login(token));
  }

  return {
    open(signal: AbortSignal): Promise<void> {
      const connecting = lastStep.then(() => connect(signal));
      lastStep = connecting.catch(() => undefined);
      return connecting;
    },
    close(): Promise<void> {
      // A login cannot be cut short, so the shards that it may yet start are stopped after it.
      lastStep = lastStep.then(disconnect).catch(() => undefined);
      return disconnect();
    },
  };
}
