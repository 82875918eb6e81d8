/**
 * Gives a function that takes chunks of text, and returns the lines that each one completes.
 * Not `readline`, which also breaks at U+2028, a character that JSON strings may hold.
 */
export function lineSplitter(): (chunk: string) => string[] {
  let rest = "";
  return (chunk) => {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    return lines;
  };
}
