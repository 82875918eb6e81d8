const LIMIT = 1000;

/** A set that forgets its oldest keys. */
export class Recent {
  readonly #keys = new Set<string>();

  /** Returns whether the key is new. */
  add(key: string): boolean {
    if (this.#keys.has(key)) return false;
    const [oldest] = this.#keys.add(key);
    if (oldest !== undefined && this.#keys.size > LIMIT) this.#keys.delete(oldest);
    return true;
  }

  has(key: string): boolean {
    return this.#keys.has(key);
  }

  delete(key: string): boolean {
    return this.#keys.delete(key);
  }
}
