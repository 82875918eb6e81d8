/** Marks a thread as private, which Discord no longer tells once the thread is deleted. */
export const privateThreadKey = (thread: string): string => `private:${thread}`;
