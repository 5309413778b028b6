import { basename } from 'node:path';
import type { Embedding } from '../embedding/embedding.js';
import { DEFAULT_CONTEXT_RULES } from '../lexicon/lexicon.js';
import type { Task } from '../runtime/task.js';
import { requireCategory } from './changes.js';
import { checkChange } from './corrections.js';
import { describePhrase } from './examples.js';
import type { GoldStore } from './gold.js';
import type { NoteLabeller } from './labeller.js';
import type { IndexedNotes } from './notes.js';
import type { CorrectionEffect, ExplorerState, Operation } from './protocol.js';
import { RefusalError } from './refusal.js';
import { getNoteText, getReview } from './review.js';
import type { ApiHandlers } from './server.js';
import type { LexiconStore } from './store.js';
import { Suggester } from './suggestions.js';

const MAX_SAVED_IDS = 100;

/** Runs tasks one at a time, in order. */
export class SerialQueue {
  #tail: Promise<unknown> = Promise.resolve();

  runTask<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => {});
    return result;
  }

  async waitUntilIdle(): Promise<void> {
    await this.#tail;
  }
}

export interface HandlerResources {
  task: Task;
  model: Embedding;
  notes: IndexedNotes;
  labeller: NoteLabeller;
  store: LexiconStore;
  gold?: GoldStore;
  lexiconPath: string;
  sectionNames: string[];
  /** Serializes every access to the files. */
  fileQueue: SerialQueue;
}

export function createHandlers(resources: HandlerResources): ApiHandlers {
  const { task, model, notes, labeller, store, gold, lexiconPath, sectionNames, fileQueue } = resources;
  const suggester = new Suggester(task, model, notes, labeller);
  let savedIds: string[] = [];
  const loadLexicon = () => fileQueue.runTask(() => store.reloadLexicon());
  const getState = async (): Promise<ExplorerState> => ({
    ...store.state,
    fileName: basename(lexiconPath),
    noteCount: notes.statistics.counted,
    savedIds,
    sectionNames,
    defaultContextRules: DEFAULT_CONTEXT_RULES,
    ...(await gold?.readSample().then(
      (sample) => ({ gold: sample }),
      (error) => ({ goldError: error.message }),
    )),
  });

  async function runOperation(id: string, operation: Operation): Promise<CorrectionEffect | undefined> {
    switch (operation.action) {
      case 'apply': {
        const { change, correction } = operation;
        return store.applyChange(id, change, (before, after) =>
          checkChange(labeller, change, correction, before, after),
        );
      }
      case 'undo':
      case 'redo':
        await store.restoreEntry(operation.action, operation.entryId);
        break;
      case 'revertEdit':
        await store.revertEdit(operation.editId);
        break;
      case 'judge':
        if (!gold) throw new RefusalError('no sample is open');
        await gold.saveJudgement(operation);
        break;
      case 'dismissEdit':
        store.dismissEdit(operation.editId);
    }
    return undefined;
  }

  return {
    getState: () => fileQueue.runTask(() => store.reloadLexicon().then(getState)),
    runOperation: ({ id, operation }) =>
      fileQueue.runTask(async () => {
        if (savedIds.includes(id)) return { state: await getState() };
        const effect = await runOperation(id, operation);
        savedIds = [...savedIds.slice(1 - MAX_SAVED_IDS), id];
        return { state: await getState(), effect };
      }),
    listSuggestions: async ({ category, query }) =>
      suggester.listSuggestions(requireCategory(await loadLexicon(), category), query),
    describePhrase: ({ phrase }) => describePhrase(task, notes, labeller, phrase),
    getNoteText: async ({ noteId, category }) => getNoteText(labeller, store.state.lexicon, noteId, category),
    getReview: async (request) => getReview(labeller, await loadLexicon(), request),
  };
}
