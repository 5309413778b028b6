// Decides which parts of a merge are summed, from the identities of their shards.

import { LexitailError, OptionError } from '../runtime/errors.js';

/** A shard identifier is a digest, then a space and the shard's name if it has one. */
function getShardName(shardId: string): string | undefined {
  return /^\S+ (.+)$/s.exec(shardId)?.[1];
}

/** Records the shards of the parts of one merge. Replacements must be added before the other parts. */
export class ShardRegistry {
  readonly #partNameByShardId = new Map<string, string>();
  readonly #partNameByShardName = new Map<string, string>();
  /** Whether each shard of a replacement has replaced one, keyed by shard name. */
  readonly #replacements = new Map<string, boolean>();

  addReplacement(partName: string, shardIds: string[]): void {
    for (const shardName of shardIds.map(getShardName)) {
      if (shardName === undefined) {
        throw new OptionError(
          'replaceWith',
          (formatOption) =>
            `matches shards by name, but ${partName} has an unnamed shard; count it with ${formatOption('shard')}`,
        );
      }
      this.#replacements.set(shardName, false);
    }
    this.#addShards(partName, shardIds);
  }

  /** Returns false if the part is replaced, and must not be summed. */
  addPart(partName: string, shardIds: string[]): boolean {
    const replacedNames = shardIds
      .flatMap((shardId) => getShardName(shardId) ?? [])
      .filter((shardName) => this.#replacements.has(shardName));
    if (replacedNames.length === 0) {
      this.#addShards(partName, shardIds);
      return true;
    }
    if (replacedNames.length < shardIds.length) {
      throw new LexitailError(
        'CANNOT_MERGE',
        `cannot replace shard "${replacedNames[0]}" in ${partName}, where it is summed with other shards; merge the files of the individual shards`,
      );
    }
    for (const shardName of replacedNames) this.#replacements.set(shardName, true);
    return false;
  }

  /** Throws if a replacement matched no part, because a mistyped name would count its notes twice. */
  assertReplacementsMatched(): void {
    for (const [shardName, isMatched] of this.#replacements) {
      if (!isMatched)
        throw new OptionError(
          'replaceWith',
          `has shard "${shardName}", which no other part has; check the name, or merge it as an ordinary part`,
        );
    }
  }

  /** Compares only with earlier parts, because a version 1 file may already contain a name twice. */
  #addShards(partName: string, shardIds: string[]): void {
    for (const shardId of shardIds) this.#assertNewShard(partName, shardId);
    for (const shardId of shardIds) {
      const shardName = getShardName(shardId);
      this.#partNameByShardId.set(shardId, partName);
      if (shardName !== undefined) this.#partNameByShardName.set(shardName, partName);
    }
  }

  #assertNewShard(partName: string, shardId: string): void {
    if (this.#partNameByShardId.has(shardId)) {
      throw new LexitailError(
        'CANNOT_MERGE',
        (formatOption) =>
          `${this.#partNameByShardId.get(shardId)} and ${partName} contain the same shard, which would be counted twice; omit one, or, ` +
          `if two shards have identical notes, count each with a different ${formatOption('shard')}`,
      );
    }
    const shardName = getShardName(shardId);
    if (shardName === undefined || !this.#partNameByShardName.has(shardName)) return;
    throw new LexitailError(
      'CANNOT_MERGE',
      (formatOption) =>
        `${this.#partNameByShardName.get(shardName)} and ${partName} both contain a shard named "${shardName}"; ` +
        `omit one, merge with ${formatOption('replaceWith')} set to the newer file, or count each with a different ${formatOption('shard')}`,
    );
  }
}
