import { setTimeout as sleep } from "node:timers/promises";

/** The pause between samples lets a turn's last writes finish before the next sample starts. */
const REST_MS = 30;

/** Interpolates between the two nearest ranks. */
export function percentile(samples: readonly number[], percent: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const rank = ((sorted.length - 1) * percent) / 100;
  const [below, above] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  if (below === undefined || above === undefined) throw new Error("There are no samples.");
  return below + (above - below) * (rank % 1);
}

export const median = (samples: readonly number[]): number => percentile(samples, 50);

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Samples the contenders in rounds. A different one goes first in each, so drift favours none. */
export async function interleave<Name extends string>(
  contenders: Record<Name, () => Promise<number>>,
  { warmUp, rounds, restMs = REST_MS }: { warmUp: number; rounds: number; restMs?: number },
): Promise<Record<Name, number[]>> {
  const names = Object.keys(contenders) as Name[];
  const samples = {} as Record<Name, number[]>;
  for (const name of names) samples[name] = [];
  for (let round = 0; round < warmUp + rounds; round++) {
    const first = round % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      await sleep(restMs);
      const sample = await contenders[name]();
      if (round >= warmUp) samples[name].push(sample);
    }
  }
  return samples;
}

/** Calls `job` with each index below `total`, `concurrency` at a time. */
export async function runConcurrently(
  total: number,
  concurrency: number,
  job: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next < total) await job(next++);
  };
  await Promise.all(Array.from({ length: concurrency }, worker));
}

export const times = <T>(length: number, make: () => T): T[] => Array.from({ length }, make);
