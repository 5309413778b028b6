import { setTimeout } from 'node:timers/promises';

/** A source that gives nothing for this long has paused, and what it gave so far is processed. */
export const PAUSE_MS = 10;

/** Resolves to whether `next` fulfils within PAUSE_MS. A rejection is left for whoever awaits `next`. */
export async function isFulfilledPromptly(next: Promise<unknown>): Promise<boolean> {
  const controller = new AbortController();
  const timeout = setTimeout(PAUSE_MS, false, { signal: controller.signal });
  const isFulfilled = await Promise.race([next.then(() => true), timeout]).catch(() => false);
  controller.abort();
  return isFulfilled;
}
