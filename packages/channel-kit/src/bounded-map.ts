const MOST_KEYS = 1000;

/** A map that forgets its oldest keys. */
export class BoundedMap<Value> extends Map<string, Value> {
  override set(key: string, value: Value): this {
    super.set(key, value);
    const [oldest] = this.keys();
    if (oldest !== undefined && this.size > MOST_KEYS) this.delete(oldest);
    return this;
  }
}
