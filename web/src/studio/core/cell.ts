/** A value that tells its watchers when it is replaced. */
export class Cell<T> {
  private readonly watchers = new Set<(value: T) => void>();

  constructor(private held: T) {}

  get value(): T {
    return this.held;
  }

  set(value: T): void {
    if (value === this.held) return;
    this.held = value;
    for (const watcher of [...this.watchers]) watcher(this.held);
  }

  watch(watcher: (value: T) => void): void {
    this.watchers.add(watcher);
  }

  /** The value after the next change. */
  next(): Promise<T> {
    return new Promise((resolve) => {
      const once = (value: T) => {
        this.watchers.delete(once);
        resolve(value);
      };
      this.watch(once);
    });
  }
}

/** Runs `effect` now, and whenever one of the cells changes. */
export function follow(cells: { watch(watcher: () => void): void }[], effect: () => void): void {
  for (const cell of cells) cell.watch(effect);
  effect();
}
