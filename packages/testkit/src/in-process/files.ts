import type { ForgetOnly, Runner } from "@turnkeeper/core/adapter";

interface MemoryFiles extends Required<Pick<Runner, "readFile" | "saveFile">> {
  forgetFiles(conversation: string, only: ForgetOnly | undefined): void;
}

/** A runner's `readFile` and `saveFile`, on a map from paths to contents. */
export function memoryFiles(files: Map<string, string | Uint8Array>): MemoryFiles {
  const saved = new Map<
    string,
    { conversation: string; message: string | undefined; at: number }
  >();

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
    async saveFile({ conversation, message }, name, data): Promise<string> {
      for (let copy = 1; ; copy += 1) {
        const path = copy === 1 ? `inbox/${name}` : `inbox/${copy}-${name}`;
        const there = read(path);
        if (there && Buffer.compare(there, data) !== 0) continue;
        const owner = saved.get(path);
        if (owner && (owner.conversation !== conversation || owner.message !== message)) continue;
        files.set(path, data);
        saved.set(path, { conversation, message, at: Date.now() });
        return path;
      }
    },
    forgetFiles(conversation, only): void {
      for (const [path, file] of saved) {
        const isNamed = only?.messages
          ? only.messages.some((message) => message === file.message)
          : file.at < (only?.before ?? Infinity);
        if (file.conversation !== conversation || !isNamed) continue;
        saved.delete(path);
        files.delete(path);
      }
    },
  };
}
