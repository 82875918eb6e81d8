export { slackManifest } from "./check/manifest.js";
