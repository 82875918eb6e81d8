// The bytes of files to send are in the store, and are dropped once nothing waits to send them.

import * as z from "zod";
import type { Environment } from "../kernel/environment.js";
import type { Folds } from "../kernel/feature.js";
import { type Wait, wait } from "../kernel/step.js";
import type { OutFile } from "../outbox/entries.js";
import type { NewEntry, State } from "./needs.js";

export { entries } from "./entries.js";

/** The ids of the files that the store still has. */
export const stateSchema = z.array(z.string());
export const initial = (): string[] => [];

const idsOf = (files: readonly (OutFile | undefined)[] = []): string[] =>
  files.flatMap((file) => (file && "id" in file ? [file.id] : []));

const add = (
  { files }: State,
  added: readonly (OutFile | undefined)[] | undefined,
): Partial<State> => ({
  files: [...new Set([...files, ...idsOf(added)])],
});

export const fold: Folds<State, NewEntry> = {
  reply: (state, { file }) => (file ? add(state, [file]) : {}),
  post: (state, { files }) => add(state, files),
  scheduled: (state, { files }) => add(state, files),
  "files-dropped": ({ files }, { ids }) => ({ files: files.filter((id) => !ids.includes(id)) }),
};

export const filesInUse = ({ outbox, queue, schedules }: State): string[] => [
  ...idsOf(outbox.replies.map(({ file }) => file)),
  ...queue.requests.flatMap((it) => (it.type === "post" ? idsOf(it.files) : [])),
  ...schedules.flatMap(({ files }) => idsOf(files)),
];

export function next(
  state: State,
  { busy }: Pick<Environment, "busy">,
): Wait | { action: "drop-files"; ids: string[] } {
  if (state.files.length === 0 || busy.has("drop-files")) return wait();
  const inUse = filesInUse(state);
  const ids = state.files.filter((id) => !inUse.includes(id));
  return ids.length > 0 ? { action: "drop-files", ids } : wait();
}

/** A path's file name, without the characters that a platform or a file system would refuse. */
export function safeName(path: string): string {
  const name = path.split(/[/\\]/).at(-1) ?? "";
  return [...name.replace(/[\p{C}"<>:|?*]/gu, "_").trim()]
    .slice(-100)
    .join("")
    .replace(/^\.*$/, "file");
}
