import { readNote } from "@turnkeeper/channel-kit";
import type { Delivery } from "@turnkeeper/core/adapter";
import * as z from "zod";
import { ApiError, fromStatus } from "../api/failures.js";
import type { Location } from "../api/history.js";
import { ignoredAnswer } from "../api/payloads.js";
import { buttonBlocks } from "./blocks.js";
import type { Outbound } from "./context.js";
import { findPost } from "./lookup.js";

/** Slack takes larger files, but an upload is held in memory and has a deadline. */
export const MAX_FILE_BYTES = 50 * 1024 * 1024;
/** Slack shows a file only after it has scanned it, so history may lag behind by this much. */
const SHARING_MS = 10_000;

const ticketSchema = z.object({ upload_url: z.string(), file_id: z.string() });

/**
 * Posts a file, unless an earlier attempt did. A file's post takes no metadata, so a note ties the
 * key to the file's id. A conversation sends one part at a time, so one note for each is enough.
 */
export async function uploadOnce(
  { api, lifecycle }: Outbound,
  where: Location,
  { key, firstTriedAt, buttons, signal }: Delivery,
  { name, data }: NonNullable<Delivery["file"]>,
): Promise<string> {
  const notes = lifecycle.inbox()?.notes;
  const noteKey = `upload:${where.channel}:${where.thread ?? ""}:`;
  const postWith = (file: string, since: number): Promise<string | undefined> =>
    findPost(api, where, {
      since,
      signal,
      matches: (it) => it.files.some(({ id }) => id === file),
    });

  if (firstTriedAt !== undefined) {
    const [file = "", at, ...notedKey] = (await readNote(notes, noteKey))?.split(" ") ?? [];
    if (notedKey.join(" ") === key) {
      const earlier = await postWith(file, firstTriedAt);
      if (earlier !== undefined) return earlier;
      const waitMs = Math.min(Number(at) + SHARING_MS - Date.now(), SHARING_MS);
      if (waitMs > 0) throw new ApiError("passing", "The file may still appear.", { waitMs });
    }
  }

  const size = { filename: name, length: data.length };
  const ticket = await api.call("files.getUploadURLExternal", size, ticketSchema, signal);
  const response = await api.fetchFile(ticket.upload_url, { method: "POST", body: data }, signal);
  await response.body?.cancel();
  if (!response.ok) throw fromStatus("an upload", response.status);

  await notes?.set(noteKey, `${ticket.file_id} ${Date.now()} ${key}`);
  const share = {
    files: [{ id: ticket.file_id, title: name }],
    channel_id: where.channel,
    thread_ts: where.thread,
    blocks: buttons?.length ? buttonBlocks(buttons) : undefined,
  };
  await api.call("files.completeUploadExternal", share, ignoredAnswer, signal);
  // The answer does not name the post. If history does not show it yet, the file's id stands in.
  return (await postWith(ticket.file_id, Date.now()).catch(() => undefined)) ?? ticket.file_id;
}
