import type { NoteStage } from '../annotate/stage.js';
import type { Deidentifier } from './deidentifier.js';
import { resolveModel } from './file.js';
import { FindingsReader } from './findings.js';
import { loadNative } from './native.js';
import type { StageSettings } from './options.js';
import {
  createReplacer,
  type DeidentifiedText,
  type FoundText,
  resolveSurrogateSettings,
} from './replace.js';

/** Creates the stage that finds each note's identifiers. It does not own `model`. */
export function createFindingStage(
  model: Deidentifier,
  { language, known }: StageSettings,
): NoteStage<FoundText> {
  const reader = new FindingsReader(model, language);
  let noteCount = 0;
  return {
    columns: known,
    includesText: true,
    createAnnotator: async (_chunks, firstColumn) =>
      loadNative().createDeidAnnotator(model.getHandle(), firstColumn, known.length),
    createResultReader({ notes, values, getText }) {
      let offset = 0;
      return (index) => {
        const { id, isNumbered, patient } = notes[index];
        const text = getText(index);
        noteCount++;
        // An id from a column could identify the patient.
        const describeNote = () => (isNumbered ? `the note in row ${id}` : `note ${noteCount}`);
        // The offset advances first, because a caller may skip a note that is refused.
        const start = offset;
        offset += FindingsReader.measureFindings(values, start);
        return { text, patient, identifiers: reader.readIdentifiers(values, start, text, describeNote) };
      };
    },
    async [Symbol.asyncDispose]() {},
  };
}

/** Creates the stage that de-identifies each note. */
export async function createDeidStage(settings: StageSettings): Promise<NoteStage<DeidentifiedText>> {
  using setup = new DisposableStack();
  const model = resolveModel(settings.model, setup);
  const stage = createFindingStage(model, settings);
  const replaceIdentifiers = createReplacer(resolveSurrogateSettings(model, settings));
  const resources = setup.move();
  return {
    ...stage,
    createResultReader(block) {
      const readFindings = stage.createResultReader(block);
      return (index) => replaceIdentifiers(readFindings(index));
    },
    [Symbol.asyncDispose]: async () => resources.dispose(),
  };
}
