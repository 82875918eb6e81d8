import type { NoticesOf } from "../kernel/settings.js";

export const notices = {
  statusProject: "Project: {project}",
  statusBranch: "Branch: {branch}\nChanged files: {count}",
  noWorkspace:
    "I keep no snapshots of a project in this chat, so there is nothing to show or undo.",
  noRepository:
    "The workspace is not a git repository, so I cannot show or undo changes. `git init` makes it one.",
  noChanges: "No changes: no recent turn has changed a file, or all of them are undone.",
  changesElsewhere:
    "That turn ran on another machine, which has its files and snapshots. I cannot show or undo it from this one.",
  worktreeElsewhere:
    "This conversation's worktree is on another machine, so I cannot work on it from this one. Ask again when that machine is back, or send `/new` to go on here without that work.",
  snapshotsGone: "I have no snapshots of that turn, so I cannot show or undo it.",
  gitFailed: "That failed, and my log says why. Send the command again to retry.",
  diff: "Changed by the turn of {age} ago:\n{files}",
  earlierTurn: "The last turn changed no files, so this is about an earlier one.",
  moreFiles: "and {count} more",
  hiddenFiles: "Files that a permission rule hides: {count}",
  leftOut: "Changed too, but ignored by git or too large for a snapshot: {files}",
  patchTooLarge: "The patch is too large to send whole.",
  undoOffer:
    "Take back the changes of the turn of {age} ago? They include what people edited while it ran.\n{files}",
  undoButton: "Undo",
  undoCancelButton: "Cancel",
  undoConflict:
    "I cannot undo that turn, because later edits conflict with it in: {files}. I have left the files as they are.",
  undoInTurn: "A turn is under way. Let it finish or send `/stop`, and then send `/undo` again.",
  undoBegins: "Taking it back.",
  undoCancelled: "Nothing was taken back.",
  undone: "Undone. These changes are taken back:\n{files}",
  undoRecovery:
    "To get a file back as the turn left it, with any edit of your own, run this in my data folder with its path as FILE: {command}",
  notUndone:
    "An undo restores only files in the workspace. It cannot take back what else these did:\n{calls}",
};

export type ChangeSettings = NoticesOf<typeof notices>;
