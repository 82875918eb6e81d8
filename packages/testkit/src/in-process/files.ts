import type { Runner } from "@turnkeeper/core/adapter";

/** A runner's `readFile` and `saveFile`, on a map from paths to contents. */
export function memoryFiles(
  files: Map<string, string | Uint8Array>,
): Required<Pick<Runner, "readFile" | "saveFile">> {
  function read(path: string): Uint8Array | undefined {
    const content = files.get(path);
    return typeof content === "string" ? new TextEncoder().encode(content) : content;
  }

  return {
    async readFile(_, path, maxBytes): Promise<Uint8Array> {
      const data = read(path);
      if (!data) throw new Error(`There is no file at ${path}.`);
      if (data.length > maxBytes) throw new Error(`${path} is over ${maxBytes} bytes.`);
      return data;
    },
    async saveFile(_, name, data): Promise<string> {
      for (let copy = 1; ; copy += 1) {
        const path = copy === 1 ? `inbox/${name}` : `inbox/${copy}-${name}`;
        const there = read(path);
        if (there && Buffer.compare(there, data) !== 0) continue;
        files.set(path, data);
        return path;
      }
    },
  };
}
