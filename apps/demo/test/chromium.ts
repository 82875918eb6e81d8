import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return process.env.CHROMIUM || onPath.find((path) => existsSync(path));
}

export const launchChromium = (executablePath) =>
  chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
