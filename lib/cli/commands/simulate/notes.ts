import { defineOption } from '../../../runtime/option-metadata.js';
import { parseOptions } from '../../../runtime/options.js';
import { simulateNotesSchema } from '../../../synthetic/options.js';
import { defineCommand } from '../../command.js';
import { force, json, streamOut } from '../../options.js';
import { writeOutput } from '../../output.js';
import { OUTPUT_KINDS } from '../../output-kinds.js';
import { resolveTextOutput } from '../../overwrite.js';

export const command = defineCommand({
  arguments: {},
  summary: "write synthetic notes in the shape of MIMIC-III's NOTEEVENTS.csv",
  options: {
    ...simulateNotesSchema.shape,
    out: streamOut,
    force,
    json: defineOption(json, 'write JSON Lines, not CSV; a .jsonl file implies it'),
  },
  examples: ['--notes 20000 -o notes.csv', '--mixed --seed 2 | lexitail analyze - --group-by category'],
  async runCommand(_, { out, force, json, signal, onProgress, ...options }) {
    const path = resolveTextOutput(out, ['.csv', '.jsonl', '.ndjson', '.json'], OUTPUT_KINDS.syntheticNotes, {
      inputs: [],
      force,
    });
    const format = json || /\.(jsonl?|ndjson)$/i.test(path ?? '') ? 'jsonl' : 'csv';
    const { simulateNotes } = await import('../../../synthetic/notes.js');
    const { encodeSyntheticNotes } = await import('../../../render/tables/simulation.js');
    const settings = parseOptions(simulateNotesSchema, options);
    const chunks = encodeSyntheticNotes(simulateNotes(settings), format, (done) => {
      if (path) onProgress?.({ phase: 'write', done, total: settings.notes });
    });
    await writeOutput(path, chunks, { signal });
  },
});
