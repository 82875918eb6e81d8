import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isWithin, realPath } from "@turnkeeper/runner-kit";

/**
 * Throws, with the remedy, unless `folder` can be a `knowledge` folder. Members can get the model to
 * repeat all that is in it, so it must be apart from `dataDirs`, which hold other people's talk.
 */
export function checkKnowledge(folder: string, dataDirs: readonly string[]): void {
  const path = resolve(folder);
  if (!existsSync(path))
    throw new Error(`The knowledge folder ${path} does not exist. Make it, or correct the path.`);
  if (!statSync(path).isDirectory())
    throw new Error(`${path} is not a folder. Set knowledge to the folder that holds the files.`);
  accessSync(path, constants.R_OK | constants.X_OK);
  const root = realpathSync(path);
  for (const dataDir of dataDirs) {
    const data = realPath(dataDir);
    if (!isWithin(data, root) && !isWithin(root, data)) continue;
    throw new Error(
      `The knowledge folder ${path} ${isWithin(data, root) ? "holds" : "lies in"} the bot's data, ${dataDir}, so anybody could search what others said. Give the documents a folder of their own.`,
    );
  }
}
