import { realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";

/** Whether `path` is `folder` or lies within it. Both must be absolute, with links resolved. */
export const isWithin = (path: string, folder: string): boolean =>
  join(path, sep).startsWith(join(folder, sep));

/** The absolute path with links resolved, as far as it exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync(absolute);
  } catch {
    return absolute === dirname(absolute) ? absolute : realLocation(absolute);
  }
}

/** Like `realPath`, but a link at the end of the path is not followed. */
export const realLocation = (path: string): string =>
  join(realPath(dirname(resolve(path))), basename(resolve(path)));
