import type { Delivery } from "@turnkeeper/core/adapter";
import type { Directory } from "../api/directory.js";
import { rolesSchema } from "../api/payloads.js";
import type { Api } from "../api/rest.js";

export const PING_NOBODY = { parse: [], replied_user: false };

/** What a post needs in order to notify some people and roles, and nobody else. */
export interface Ping {
  /** The mentions. Discord notifies only those who are both written here and allowed. */
  line: string;
  allowed: typeof PING_NOBODY & { roles: string[]; users: string[] };
}

/** An id does not tell whether it is a role's or a person's, so the server is asked for its roles. */
export async function pingOf(
  api: Api,
  directory: Directory,
  channel: string,
  { ping: ids = [], signal }: Delivery,
): Promise<Ping | undefined> {
  if (ids.length === 0) return undefined;
  const { guild_id: guild } = await directory.channel(channel, signal);
  const all = guild ? await api.call(`GET /guilds/${guild}/roles`, rolesSchema, { signal }) : [];
  const roles = ids.filter((id) => all.some((role) => role.id === id));
  const users = ids.filter((id) => !roles.includes(id));
  return {
    line: ids.map((id) => (roles.includes(id) ? `<@&${id}>` : `<@${id}>`)).join(" "),
    allowed: { ...PING_NOBODY, roles, users },
  };
}
