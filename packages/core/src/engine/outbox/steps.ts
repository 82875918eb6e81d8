import type { Delivery } from "../../ports/channel.js";
import type { OutboxEntry, OutFile } from "./entries.js";

/** A part on its way to the channel. The worker adds the place, and the bytes of a file. */
export type Outbound = Omit<Delivery, "place" | "file"> & {
  file?: OutFile | undefined;
  /** Post in the chat itself, because the conversation's thread no longer exists. */
  threadGone?: boolean | undefined;
};

export interface SendStep {
  action: "send";
  entries: OutboxEntry[];
  delivery: Outbound;
}

/** Changes a post that only shows work in progress. An edit is not journalled. */
export interface EditStep {
  action: "edit";
  post: "preview" | "status";
  delivery: Outbound;
}
