import { readFileSync, statSync } from 'node:fs';
import { sampleSchema } from '../../../evaluate/sample-options.js';
import { defineCommand } from '../../command.js';
import { config, force, json, streamOut } from '../../options.js';
import { printBlocks, printJson, writeOutput } from '../../output.js';
import type { OutputKind } from '../../output-kinds.js';
import { resolveTextOutput } from '../../overwrite.js';

const MAX_SAMPLE_BYTES = 1 << 26;
const HEADER_PATTERN = /^id,category,label,weight,gold,(.*,)?strata$/;
const UNREVIEWED_ROW_PATTERN = /,[a-z]+,[\d.]+,,.*=\d+$/;

/** A sample in which a reviewer has filled a cell is their work, and no longer an output of this command. */
const UNREVIEWED_SAMPLE: OutputKind = {
  description: 'an unreviewed output of mine sample',
  matchesFile(path) {
    try {
      if (statSync(path).size > MAX_SAMPLE_BYTES) return false;
      const [header, ...lines] = readFileSync(path, 'utf8').trimEnd().split('\n');
      return HEADER_PATTERN.test(header) && lines.every((line) => UNREVIEWED_ROW_PATTERN.test(line));
    } catch {
      return false;
    }
  },
};

export const command = defineCommand({
  arguments: {
    '<inputs...>': 'the output of mine label or mine predict, or notes with --lexicon; - is standard input',
  },
  summary: 'draw notes of each label for review, with weights and an empty gold column',
  options: { ...sampleSchema.shape, out: streamOut, force, json, config },
  examples: [
    'labels.csv --size 50 -o review.csv',
    'notes.csv --lexicon lexicon.json --category diabetes --snippets -o review.csv',
  ],
  async runCommand(inputs, { out, force, json, ...options }) {
    const path = resolveTextOutput(out, ['.csv'], UNREVIEWED_SAMPLE, {
      inputs: [...inputs, options.lexicon],
      force,
    });
    const { sampleForReview } = await import('../../../evaluate/sample.js');
    const { formatReviewSampleCsv, summarizeReviewSample } = await import(
      '../../../render/summaries/review-sample.js'
    );
    const sample = await sampleForReview(inputs, options);
    if (!path && json) return printJson(sample);
    await writeOutput(path, formatReviewSampleCsv(sample.rows), {
      sensitive: true,
      signal: options.signal,
    });
    if (!path) return;
    await (json
      ? printJson({ ...sample, rows: undefined })
      : printBlocks(...summarizeReviewSample(sample, path)));
  },
});
