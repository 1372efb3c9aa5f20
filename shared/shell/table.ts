const BUCKETS = 32;

function bucketOf(name: string): number {
  let hash = 0;
  for (let index = 0; index < name.length; index++) hash = (hash * 31 + name.charCodeAt(index)) | 0;
  return hash & (BUCKETS - 1);
}

/** An immutable map. Versions share their untouched buckets, so changing and comparing them is cheap. */
export class Table<Value> {
  private readonly buckets: readonly (ReadonlyMap<string, Value> | undefined)[];
  readonly size: number;

  constructor(buckets: readonly (ReadonlyMap<string, Value> | undefined)[] = [], size = 0) {
    this.buckets = buckets;
    this.size = size;
  }

  get(name: string): Value | undefined {
    return this.size === 0 ? undefined : this.buckets[bucketOf(name)]?.get(name);
  }

  with(name: string, value: Value | undefined): Table<Value> {
    const index = bucketOf(name);
    const old = this.buckets[index];
    if (old?.get(name) === value) return this;
    const bucket = new Map(old);
    if (value === undefined) bucket.delete(name);
    else bucket.set(name, value);
    const buckets = this.buckets.slice();
    buckets[index] = bucket;
    return new Table(buckets, this.size + bucket.size - (old?.size ?? 0));
  }

  entries(): [string, Value][] {
    return this.buckets.flatMap((bucket) => [...(bucket ?? [])]);
  }

  /** The names that do not hold the very same value in both. */
  *differences(other: Table<Value>): Generator<string> {
    if (this === other) return;
    for (let index = 0; index < BUCKETS; index++) {
      const mine = this.buckets[index];
      const theirs = other.buckets[index];
      if (mine === theirs) continue;
      for (const [name, value] of mine ?? []) if (theirs?.get(name) !== value) yield name;
      for (const name of theirs?.keys() ?? []) if (!mine?.has(name)) yield name;
    }
  }
}
