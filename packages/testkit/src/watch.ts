/** Lets tests wait for a stand-in's state instead of for time. */
export interface Watch {
  changed(): void;
  until<T>(check: () => T | undefined | false): Promise<T>;
}

export function createWatch(): Watch {
  const waiters = new Set<() => void>();
  return {
    changed(): void {
      for (const waiter of [...waiters]) waiter();
    },
    until: <T>(check: () => T | undefined | false): Promise<T> =>
      new Promise<T>((resolve, reject) => {
        const waiter = (): void => {
          try {
            const result = check();
            if (!result) return;
            resolve(result);
          } catch (error) {
            reject(error);
          }
          waiters.delete(waiter);
        };
        waiters.add(waiter);
        waiter();
      }),
  };
}
