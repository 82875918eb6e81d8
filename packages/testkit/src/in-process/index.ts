export {
  type MemoryChannel,
  type MemoryChannelOptions,
  type MemoryMessage,
  memoryChannel,
  type SendScript,
} from "./channel.js";
export { type ScriptedRunner, type ScriptedRunnerOptions, scriptedRunner } from "./runner.js";
export type {
  RunScript,
  ScriptedCall,
  ScriptedCallEnd,
  ScriptedEnd,
  ScriptedRequest,
  ScriptedRun,
  SessionLine,
} from "./script.js";
