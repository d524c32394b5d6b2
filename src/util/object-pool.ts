/**
 * Keeps released objects for reuse, separately for each key. With a pool of tables per state space, a short search costs
 * time for the states that it visits, and not for allocating the whole space.
 */
export class ObjectPool<Key extends object, T> {
  private readonly idleObjects = new WeakMap<Key, T[]>();

  constructor(private readonly createObject: (key: Key) => T) {}

  /** Returns an object that was released for `key`, in the state in which it was released, or else a new one. */
  acquire(key: Key): T {
    return this.idleObjects.get(key)?.pop() ?? this.createObject(key);
  }

  /** Makes `object` available to `acquire`. The caller must not use it afterwards. */
  release(key: Key, object: T): void {
    this.idleObjects.set(key, [...(this.idleObjects.get(key) ?? []), object]);
  }
}
