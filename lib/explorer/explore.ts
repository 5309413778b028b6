import { setMaxListeners } from 'node:events';
import { openEmbedding } from '../embedding/embedding.js';
import type { IngestStatistics } from '../ingest/statistics.js';
import { parseOptions } from '../runtime/options.js';
import type { Path } from '../runtime/path.js';
import { Task } from '../runtime/task.js';
import { planSections } from '../text/sections.js';
import { createVariant } from '../text/variants.js';
import { GoldStore } from './gold.js';
import { readGoldTable } from './gold-file.js';
import { createHandlers, SerialQueue } from './handlers.js';
import { NoteLabeller } from './labeller.js';
import { loadNotes } from './notes.js';
import { type ExploreOptions, exploreSchema } from './options.js';
import { LexiconStore } from './store.js';

/** A running explorer. Disposal is equivalent to `close()`. */
export interface Explorer extends AsyncDisposable {
  /** Includes the access token. Any local user who has this URL can read the notes. */
  url: string;
  notes: IngestStatistics;
  /**
   * Stops the server and frees the notes, as aborting `signal` does. Resolves when pending writes have
   * finished.
   */
  close(): Promise<void>;
}

/** Serves the page for editing a lexicon and reviewing its labels. Resolves when the server is ready. */
export async function explore(modelPath: Path, options: ExploreOptions): Promise<Explorer> {
  const settings = parseOptions(exploreSchema, options);
  const store = new LexiconStore(settings.lexicon);
  const fileQueue = new SerialQueue();
  const lifetime = new AbortController();
  // Each running job adds an abort listener.
  setMaxListeners(0, lifetime.signal);
  const resources = new DisposableStack();
  // An abort disposes `resources` while startup is still running, so a resource can arrive after disposal.
  const addResource = <T extends Disposable | undefined>(resource: T): T => {
    if (resources.disposed) resource?.[Symbol.dispose]();
    else resources.use(resource);
    return resource;
  };
  const close = (): Promise<void> => {
    lifetime.abort();
    resources.dispose();
    return fileQueue.waitUntilIdle();
  };

  try {
    return await Task.run(settings, async (task) => {
      addResource(task.addAbortListener(close));
      // Loading these at once would block the event loop for about 60 ms.
      await import('node:http');
      await task.yieldToEventLoop();
      const { startServer, registerRoutes } = await import('./server.js');
      await store.reloadLexicon();
      // Reports an invalid sample before the notes are read.
      if (settings.gold) await readGoldTable(settings.gold);
      const server = addResource(await startServer(settings.port));
      const model = addResource(await openEmbedding(task, modelPath, settings.tokenizer));
      const { lemmatize } = model.variant.settings;
      // The tokenizer that labelling uses, so that counts and examples agree with its matches.
      const tokenizer = createVariant({ tokenizer: 'words', lemmatize });
      const notes = await loadNotes(task, settings.notes, settings, tokenizer);
      addResource(notes.concordance);
      const gold = settings.gold ? new GoldStore(settings.gold, notes.texts) : undefined;
      await gold?.readSample();
      await store.ensureFile();
      const { signal } = lifetime;
      const { headers, language, termsOnly, threads } = settings;
      const labeller = new NoteLabeller(notes.texts, {
        lemmatize,
        headers,
        language,
        termsOnly,
        threads,
        signal,
      });
      const handlers = createHandlers({
        task: new Task({ signal }),
        gold,
        sectionNames: planSections('all', headers).names.toSorted(),
        lexiconPath: settings.lexicon,
        model,
        notes,
        labeller,
        store,
        fileQueue,
      });
      const url = await registerRoutes(server, handlers);
      return { url, notes: notes.statistics, close, [Symbol.asyncDispose]: close };
    });
  } catch (error) {
    await close();
    throw error;
  }
}
