import type { PermissionMode, Setup } from "@turnkeeper/core/adapter";
import type { Ask, CliEvent } from "./messages.js";

/**
 * What a live process may do without asking: its mode, and the rules that were allowed for good.
 * Both change without a restart, which would end the process's background work. The rules are kept
 * in the process's memory, so they reach no file, and a new list replaces the old one.
 */
export interface Permissions {
  take(event: CliEvent): void;
  /** Resolves to whether the process now has exactly this mode and these rules. */
  set(setup: Pick<Setup, "mode" | "rules">): Promise<boolean>;
  add(rules: readonly string[]): Promise<boolean>;
  /** Notes that the CLI will remember a yes to these rules for as long as the process lives. */
  noteIrrevocable(rules: readonly string[]): void;
  /** False if the process has an irrevocable grant that is not among `rules`. It must then end. */
  canBeLimitedTo(rules: Setup["rules"]): boolean;
  /** The CLI's name for the mode that follows an approved plan. */
  readonly afterPlan: string;
}

export const CLI_MODES: Readonly<Record<PermissionMode, string>> = {
  ask: "default",
  acceptEdits: "acceptEdits",
  plan: "plan",
};

export function createPermissions(ask: Ask, ownMode: PermissionMode): Permissions {
  let mode = CLI_MODES[ownMode];
  let rules: readonly string[] = [];
  const irrevocable: string[] = [];

  async function setRules(allow: readonly string[]): Promise<boolean> {
    if (allow.length === rules.length && allow.every((rule) => rules.includes(rule))) return true;
    rules = allow;
    const settings = { permissions: { allow } };
    return (await ask({ subtype: "apply_flag_settings", settings })) !== undefined;
  }

  async function setMode(next: string): Promise<boolean> {
    if (next === mode) return true;
    mode = next;
    return (await ask({ subtype: "set_permission_mode", mode })) !== undefined;
  }

  return {
    afterPlan: CLI_MODES[ownMode === "plan" ? "ask" : ownMode],
    take(event: CliEvent): void {
      // The model can begin to plan by itself.
      if (event.type === "system") mode = event.permissionMode ?? mode;
    },
    async set(setup: Pick<Setup, "mode" | "rules">): Promise<boolean> {
      const changes = [
        setRules([...new Set(setup.rules)]),
        setMode(CLI_MODES[setup.mode ?? ownMode]),
      ];
      return (await Promise.all(changes)).every(Boolean);
    },
    add: (more: readonly string[]): Promise<boolean> => setRules([...new Set([...rules, ...more])]),
    noteIrrevocable: (granted: readonly string[]): void => void irrevocable.push(...granted),
    canBeLimitedTo: (allowed: Setup["rules"]): boolean =>
      irrevocable.every((rule) => allowed?.includes(rule)),
  };
}
