import { SingleBar } from "cli-progress";

/**
 * Does `work` for each file, under one bar on standard error if that is a terminal. `work` tells
 * how much of its file is done, from 0 to 1.
 */
export async function eachWithProgress<File extends { bytes: number }>(
  label: string,
  files: readonly File[],
  work: (file: File, progress: (fraction: number) => void) => Promise<void>,
): Promise<void> {
  const bar = new SingleBar({
    format: `${label} [{bar}] {percentage}%, {eta_formatted} left`,
    clearOnComplete: true,
    // Turning the terminal's wrapping off would outlast a Ctrl-C.
    linewrap: true,
    barsize: 30,
    etaBuffer: 2000,
  });
  bar.start(
    files.reduce((sum, { bytes }) => sum + bytes, 1),
    0,
  );
  try {
    let done = 0;
    for (const file of files) {
      await work(file, (fraction) => bar.update(done + fraction * file.bytes));
      done += file.bytes;
      bar.update(done);
    }
  } finally {
    bar.stop();
  }
}
