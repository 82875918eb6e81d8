// Tells the model which key of the config would allow what the sandbox has blocked. The CLI's own
// advice names the CLI's settings, which an operator cannot set here.

export const sandboxPrompt = (profile: string | undefined): string =>
  `The operator sets the sandbox in the bot's config, under claude.profiles.${profile}, and not in Claude Code's settings. When the sandbox blocks something that the task needs, name the key that would allow it: sandbox.hosts for a host, sandbox.write for a folder to write to, and sandbox.read for a path to read. The bot must then be restarted.`;

/** A sign with `onlyOnFailure` often has other causes, so it counts only if the command failed. */
const SIGNS: readonly { sign: RegExp; advice: string; onlyOnFailure?: true }[] = [
  {
    sign: /deny network-outbound|blocked by network allowlist|\bE403\b|tunnel failed, response 403/i,
    advice: "If the sandbox blocked a host, the operator can add that host to sandbox.hosts.",
  },
  {
    sign: /ECONNREFUSED|ENETUNREACH|EAI_AGAIN|Failed to connect|Connection refused|Could not resolve host|^Exit code 7$/im,
    advice:
      "A server outside the sandbox is reached only through the proxy in HTTP_PROXY, and only if sandbox.hosts names its host. For localhost or a private address, also run the command with NO_PROXY= no_proxy= before it.",
  },
  {
    sign: /Read-only file system|EROFS|Operation not permitted/i,
    advice: "If the sandbox blocked a write, the operator can add that folder to sandbox.write.",
  },
  {
    // The CLI guards a repository's hooks and config only if the workspace is its top folder. And
    // with only `.git` in sight, git would commit the deletion of every hidden file.
    sign: /not a git repository/i,
    advice:
      "If the workspace is a subfolder of a repository, the sandbox hides that repository, and commands cannot use git. Do not run git init, and do not suggest sandbox.read or sandbox.write for this. The operator can commit outside the chat, or set workspace to the repository's top folder.",
  },
  {
    sign: /No such file or directory|ENOENT|not found|Permission denied/i,
    advice:
      "Outside the project, the sandbox hides files and programs that do exist. If one of those is meant, the operator can add its path to sandbox.read, or to sandbox.write.",
    onlyOnFailure: true,
  },
];

/** The advice for a command's output, which is empty if nothing points to the sandbox. */
export const sandboxAdvice = (output: string, hasFailed: boolean): string =>
  SIGNS.filter(({ sign, onlyOnFailure }) => (hasFailed || !onlyOnFailure) && sign.test(output))
    .map(({ advice }) => advice)
    .join(" ");
