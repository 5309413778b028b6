import type { Task } from '../runtime/task.js';

/** A computation that yields wherever it may be interrupted, so that it can be run at once or in time slices. */
export type Steps<Result> = Generator<void, Result>;

export function runSteps<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

export async function runStepsInSlices<Result>(task: Task, steps: Steps<Result>): Promise<Result> {
  while (true) {
    await task.yieldToEventLoop();
    const step = steps.next();
    if (step.done) return step.value;
  }
}
