import type { ConfigFault, Path } from "./document.js";

const VARIABLE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

/** Fills in `${NAME}` in every string. `$${NAME}` stays as the text `${NAME}`. */
export function expandVariables(
  root: unknown,
  env: NodeJS.ProcessEnv,
): { value: unknown; faults: ConfigFault[] } {
  const faults: ConfigFault[] = [];

  function expandText(text: string, path: Path): string | number {
    const expanded = text.replace(VARIABLE, (whole, escaped: string, name: string) => {
      if (escaped) return whole.slice(1);
      const value = env[name];
      const message = `The variable ${name} is not set, or is empty. Give it a value in the environment, or in a .env file beside the config.`;
      if (!value) faults.push({ path, message });
      return value ?? "";
    });
    // Hosting services give the port in a variable, whose value is text, while the schema wants a number.
    return path.at(-1) === "port" && /^\d+$/.test(expanded) ? Number(expanded) : expanded;
  }

  function expand(value: unknown, path: Path): unknown {
    if (typeof value === "string") return expandText(value, path);
    if (Array.isArray(value)) return value.map((item, index) => expand(item, [...path, index]));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, expand(item, [...path, key])]),
    );
  }

  return { value: expand(root, []), faults };
}
