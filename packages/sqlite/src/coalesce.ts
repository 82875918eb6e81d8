/**
 * Allows one run of `task` at a time. Those who call during a run, or during `before`, share the
 * next, which gets the first one's arguments.
 */
export function coalesce<Args extends unknown[]>(
  task: (...args: Args) => Promise<void>,
  before: () => unknown = () => {},
): (...args: Args) => Promise<void> {
  let last: Promise<void> = Promise.resolve();
  let next: Promise<void> | undefined;
  return (...args) => {
    next ??= last.then(before).then(() => {
      next = undefined;
      return task(...args);
    });
    last = next.catch(() => {});
    return next;
  };
}
