// Where a conversation's worktrees and snapshots are.
//
//     work/worktrees/CONVERSATION-PROJECT/checkout/NAME/   the worktree, named as the project is
//     work/snapshots/CONVERSATION-WORKSPACE/               a git folder of our own

import { basename, join } from "node:path";
import { digest, namesIn, realPath } from "@turnkeeper/runner-kit";
import type { Folders } from "../session/folders.js";

type Kind = "worktrees" | "snapshots";

const parentOf = ({ work }: Folders, kind: Kind): string => realPath(join(work, kind));
const markOf = (conversation: string): string => `${digest(conversation, 16)}-`;

export const folderOf = (folders: Folders, kind: Kind, conversation: string, of: string): string =>
  join(parentOf(folders, kind), `${markOf(conversation)}${digest(of, 8)}`);

/** All folders of a kind, or those of one conversation. */
export const foldersOf = (folders: Folders, kind: Kind, conversation?: string): string[] =>
  namesIn(parentOf(folders, kind))
    .filter((name) => conversation === undefined || name.startsWith(markOf(conversation)))
    .map((name) => join(parentOf(folders, kind), name));

export interface Worktree {
  /** The top of the user's own checkout, and of the conversation's. */
  main: string;
  top: string;
}

export const worktreeIn = (folder: string, main: string): Worktree => ({
  main,
  top: join(folder, "checkout", basename(main)),
});
