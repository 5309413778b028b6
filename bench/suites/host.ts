// Measures the effect of jobs on the host process: event loop delay, thread pool latency, abort latency and leaks.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { analyze, simulateNotes } from 'lexitail';
import { createFeatures } from '../support/features.ts';
import { getSyntheticNotesPath } from '../support/inputs.ts';

/** Returns the maximum event loop delay and the maximum libuv thread pool latency during `job`, in milliseconds. */
async function measureHostLatency(job: Promise<unknown>): Promise<{ stall: number; wait: number }> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  let wait = 0;
  for (
    let running = true;
    running;
    running = await Promise.race([job.then(() => false), setTimeout(10, true)])
  ) {
    const start = performance.now();
    await stat('.');
    wait = Math.max(wait, performance.now() - start);
  }
  delay.disable();
  return { stall: Math.round(delay.max / 1e6), wait: Math.round(wait) };
}

/** Aborts a job after `delayMs`, and returns the milliseconds until it has rejected and the process is idle. */
async function measureAbortLatency(
  startJob: (signal: AbortSignal) => Promise<unknown>,
  delayMs: number,
): Promise<number> {
  const controller = new AbortController();
  const job = startJob(controller.signal).catch(() => {});
  await setTimeout(delayMs);
  const abortTime = performance.now();
  controller.abort();
  await job;
  for (;;) {
    const [now, usageBefore] = [performance.now(), process.cpuUsage()];
    await setTimeout(20);
    const { user, system } = process.cpuUsage(usageBefore);
    if (user + system < 5000) return Math.round(now - abortTime);
  }
}

const allFeatures = await createFeatures();
const rows: Record<string, object> = {};
for (const { name, typicalNoteCount, callLibrary } of allFeatures) {
  if (!callLibrary) continue;
  const input = await getSyntheticNotesPath(typicalNoteCount);
  const start = performance.now();
  const latency = await measureHostLatency(callLibrary(input, {}));
  const durationMs = performance.now() - start;
  let abortLatency = 0;
  for (const fraction of [0.2, 0.45, 0.7, 0.85])
    abortLatency = Math.max(
      abortLatency,
      await measureAbortLatency((signal) => callLibrary(input, { signal }), fraction * durationMs),
    );
  rows[name] = { ...latency, abort: abortLatency };
}
const notes = await getSyntheticNotesPath(20_000);
const concurrentFeatures = allFeatures.filter(({ name }) => ['analyze', 'plan', 'mine label'].includes(name));
rows['three at once'] = await measureHostLatency(
  Promise.all(concurrentFeatures.map(({ callLibrary }) => callLibrary(notes, {}))),
);
console.table(rows);

let maxTerminateMs = 0;
for (const delayMs of [100, 400, 1500]) {
  const script = `import(${JSON.stringify(import.meta.resolve('lexitail'))}).then(({ analyze }) => {
    require('node:worker_threads').parentPort.postMessage(0);
    return analyze(${JSON.stringify(notes)}, { bootstraps: 1e6 });
  })`;
  const worker = new Worker(script, { eval: true, execArgv: [] });
  await once(worker, 'message');
  await setTimeout(delayMs);
  const start = performance.now();
  await worker.terminate();
  maxTerminateMs = Math.max(maxTerminateMs, performance.now() - start);
}
console.log(`worker.terminate() took at most ${Math.round(maxTerminateMs)} ms`);

const smallInput = [...simulateNotes({ notes: 10 })];
for (let job = 0; job <= 6000; job++) {
  await analyze(smallInput, { bootstraps: 10, sections: 'allergies' });
  if (job % 1000 > 0) continue;
  const threads =
    process.platform === 'linux'
      ? /Threads:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]
      : '?';
  console.log(`after ${job} jobs: ${Math.round(process.memoryUsage.rss() / 1e6)} MB, ${threads} threads`);
}
