// In the sandbox, localhost is the command's own, and programs skip the proxy for it. That is how a
// test reaches the server that it has started. But a package registry on localhost is outside, behind
// the proxy. So where `hosts` names localhost, a package manager uses the proxy for it while it installs.

const LOOPBACK = /^(localhost|127(\.\d+){3})$/i;

/** npm's own `noproxy` setting cannot overrule the variable, so each program gets a wrapper on the PATH. */
const SCRIPT = String.raw`
if wrappers=$(mktemp -d); then
  for manager in npm pnpm yarn pip pip3; do
    real=$(command -v "$manager") || continue
    printf '%s\n' '#!/bin/sh' 'case " $* " in' \
      '*" run "* | *" exec "*) ;;' \
      '*" install "* | *" i "* | *" ci "* | *" add "* | *" update "* | *" view "*) unset NO_PROXY no_proxy ;;' \
      'esac' "exec '$real' \"\$@\"" > "$wrappers/$manager"
    chmod +x "$wrappers/$manager"
  done
  export PATH="$wrappers:$PATH"
fi
`;

/** What the CLI is to run before each command, for a sandbox that may reach these hosts. */
export const registryScript = (hosts: readonly string[]): string =>
  hosts.some((host) => LOOPBACK.test(host)) ? SCRIPT : "";
