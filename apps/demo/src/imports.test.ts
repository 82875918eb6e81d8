import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

test("the demo imports only the packages' main entries, and no file outside itself", () => {
  const files = ["src", "page"]
    .flatMap((dir) =>
      readdirSync(join(ROOT, dir), { recursive: true }).map((name) => join(ROOT, dir, name)),
    )
    .filter((file) => /(?<!\.test)\.ts$/.test(file));
  const hidden = files.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:from |import ?\(?)"([^"]+)"/g)]
      .map(([, name]) => name)
      .filter((name) =>
        name.startsWith(".")
          ? !resolve(dirname(file), name).startsWith(resolve(ROOT) + sep)
          : /^@turnkeeper\/.+\//.test(name),
      ),
  );
  expect(files).toContain(join(ROOT, "src", "main.ts"));
  expect(hidden).toEqual([]);
});
