import type { AccessLists, Lifecycle, Queues } from "@turnkeeper/channel-kit";
import type { Api } from "../api/client.js";
import type { Directory } from "../api/directory.js";

/** What sending works with. It needs no socket, so every machine has it. */
export interface Outbound {
  api: Api;
  directory: Directory;
  access: AccessLists;
  lifecycle: Lifecycle;
  /** Orders the edits of each post, by its `ts`. */
  edits: Queues;
}
