import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import type { Progress } from '../runtime/task.js';

const PHASE_LABELS: Record<Progress['phase'], string> = {
  read: 'reading',
  fit: 'bootstraps',
  subsample: 'subsamples',
  permute: 'permutations',
  phrases: 'phrases',
  train: 'training',
  score: 'scoring',
  write: 'writing',
};

/** No progress bar is shown until the process has run this long. */
const PROGRESS_DELAY_MS = 400;

let activeBar: { bar: SingleBar; phase: string } | undefined;

export function clearProgress(): void {
  activeBar?.bar.stop();
  activeBar = undefined;
}

/** Draws a progress bar on standard error, which must be a terminal. */
export function showProgress({ phase, done, total }: Progress): void {
  if (performance.now() < PROGRESS_DELAY_MS) return;
  if (activeBar?.phase !== phase || done === total) clearProgress();
  if (done === total) return;
  if (!activeBar) {
    const { SingleBar }: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress');
    const format = `${PHASE_LABELS[phase]} ${total === null ? '{amount}' : '{bar} {percentage}%'}  {duration_formatted}`;
    const barStyle = { barsize: 30, barCompleteChar: '█', barIncompleteChar: '░' };
    activeBar = {
      phase,
      bar: new SingleBar({ format, ...barStyle, clearOnComplete: true, linewrap: true, gracefulExit: false }),
    };
    activeBar.bar.start(total ?? Number.MAX_SAFE_INTEGER, done, { amount: '' });
  }
  activeBar.bar.update(done, { amount: `${(done / 1e6).toFixed(1)} MB` });
}
