// Makes git work in the sandbox, which hides the user's git config and masks paths in the workspace.

import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

/** Git refuses to commit without these. They are used where the user has set none. */
const DEFAULT_IDENTITY = { name: "Turnkeeper", email: "turnkeeper@localhost" };

/**
 * The CLI runs this script inside the sandbox, before each command.
 *
 * On Linux the sandbox masks a file by mounting /dev/null on it, and a folder by mounting an empty
 * one. It masks what a deny rule covers, and names such as `.bashrc` that a command must not create.
 * Git would fail on each such file, and would commit the deletion of all that is in such a folder.
 * So the masks are added to the ignored names, and masked files that git tracks count as unchanged
 * for as long as one git command runs. The marked files are listed in the repository, so that the
 * next git command clears the marks of one that was killed.
 */
const SCRIPT = String.raw`
if [ -r /proc/self/mountinfo ] && git_temp=$(mktemp -d); then
  command grep -E '^[^ ]+ [^ ]+ [^ ]+ (/null |/ .* - tmpfs )' /proc/self/mountinfo |
    cut -d ' ' -f 5 | sed 's/\\040/ /g; s/\\134/\\/g' |
    while IFS= read -r mask; do
      case $mask in "$TURNKEEPER_WORKSPACE"/*) printf '%s\n' "${"$"}{mask#"$TURNKEEPER_WORKSPACE"}" ;; esac
    done | sed 's/[][*?\\ ]/\\&/g' > "$git_temp/masks"
  { cat "$(command git config --path core.excludesFile)"; echo; cat "$git_temp/masks"; } \
    > "$git_temp/ignore" 2> /dev/null
  export "GIT_CONFIG_KEY_$((GIT_CONFIG_COUNT))=core.excludesFile"
  export "GIT_CONFIG_VALUE_$((GIT_CONFIG_COUNT))=$git_temp/ignore"
  export GIT_CONFIG_COUNT=$((GIT_CONFIG_COUNT + 1))

  workspace_git() { command git --literal-pathspecs -C "$TURNKEEPER_WORKSPACE" "$@" 2> /dev/null; }
  mark_tracked() {
    [ ! -s "$2" ] ||
      xargs -0 git --literal-pathspecs -C "$TURNKEEPER_WORKSPACE" ls-files -z -- < "$2" |
      workspace_git update-index "$1" -z --stdin
  }
  git() {
    local marked result=0
    marked=$(workspace_git rev-parse --absolute-git-dir) || marked=$git_temp
    marked=$marked/turnkeeper-marked
    workspace_git ls-files -z -v -c -i -X "$git_temp/masks" | sed -z -n 's/^H //p' >> "$marked" || true
    mark_tracked --assume-unchanged "$marked" || true
    command git "$@" || result=$?
    if mark_tracked --no-assume-unchanged "$marked"; then rm -f "$marked"; fi
    return $result
  }
fi
`;

/**
 * The files to write into `dir`, which commands must be able to read, and the variables that name
 * them. Only the user's name, address and ignored names are copied: a git config can hold tokens.
 */
export async function prepareGit(
  workspace: string,
  dir: string,
  { PATH, HOME = "/" }: Readonly<Record<string, string>>,
  moreScript: string,
): Promise<{ files: Record<string, string>; variables: Record<string, string> }> {
  const setting = (...args: string[]): Promise<string> =>
    promisify(execFile)("git", ["config", ...args], {
      cwd: workspace,
      env: { PATH, HOME },
      timeout: 10_000,
    }).then(
      ({ stdout }) => stdout.trim(),
      () => "",
    );
  const name = (await setting("user.name")) || DEFAULT_IDENTITY.name;
  const email = (await setting("user.email")) || DEFAULT_IDENTITY.email;
  // Not the repository's own setting: a command could point that at any file, to get a copy of it.
  const usersIgnoreFile =
    (await setting("--global", "--includes", "--path", "core.excludesFile")) ||
    join(HOME, ".config/git/ignore");

  const config = join(dir, "config");
  const ignoreFile = join(dir, "ignore");
  const script = join(dir, "before-command.sh");
  return {
    files: {
      [config]: [
        `[user]\nname = ${JSON.stringify(name)}\nemail = ${JSON.stringify(email)}`,
        `[core]\nexcludesFile = ${JSON.stringify(ignoreFile)}\n`,
      ].join("\n"),
      [ignoreFile]: await readFile(usersIgnoreFile, "utf8").catch(() => ""),
      [script]: SCRIPT + moreScript,
    },
    variables: {
      GIT_CONFIG_GLOBAL: config,
      CLAUDE_ENV_FILE: script,
      TURNKEEPER_WORKSPACE: workspace,
    },
  };
}
