import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempFile } from '../support/files.ts';
import { readTexts } from './notes.ts';

const test = suite('limits and failing sources');
const MEBIBYTE = 1 << 20;

/**
 * Returns an infinite stream, and a state object that records the MiB consumed and whether the stream was closed.
 */
function createInfiniteStream(prefix, filler) {
  const state = { mebibytes: 0, closed: false };
  async function* generateChunks() {
    try {
      yield Buffer.from(prefix);
      for (const chunk = Buffer.alloc(MEBIBYTE, filler); ; state.mebibytes++) yield chunk;
    } finally {
      state.closed = true;
    }
  }
  return [generateChunks(), state];
}

for (const [name, prefix, options] of [
  ['CSV field', 'id,text\n1,"', {}],
  ['JSON record', '{"text":"', {}],
  ['line', 'a', { lines: true }],
  ['unbroken run of text', 'a', {}],
]) {
  test(`an oversized ${name} is rejected soon after 64 MiB`, async () => {
    const [source, state] = createInfiniteStream(prefix, 'x');
    await assertRejects(count(source, options), 'TOO_LARGE', /64 MiB/);
    assert.ok(state.mebibytes >= 63 && state.mebibytes < 70, `${state.mebibytes} MiB were read`);
    assert.ok(state.closed);
  });
}

test('a field of 64 MiB is read', async () => {
  const bytes = Buffer.concat([
    Buffer.from('id,text\n1,"'),
    Buffer.alloc(64 * MEBIBYTE, ' '),
    Buffer.from('"\n2,a\n'),
  ]);
  assert.is((await count(bytes)).notes.read, 2);
});

test('gzip with a 1000:1 ratio is inflated only on demand', async () => {
  const member = gzipSync(Buffer.alloc(16 * MEBIBYTE, 'x'));
  const bomb = createTempFile(
    'a.csv.gz',
    Buffer.concat([gzipSync('id,text\n1,"'), ...Array(1000).fill(member)]),
  );
  const before = process.memoryUsage.rss();
  await assertRejects(count(bomb), 'TOO_LARGE', /record 1 /);
  assert.ok(process.memoryUsage.rss() - before < 400 * MEBIBYTE);
});

test('gzip that spans many chunks round-trips', async () => {
  const lines = Array.from({ length: 2500 }, (_, i) => `${i} `.repeat(2000));
  const texts = await readTexts(createTempFile('a.gz', gzipSync(lines.join('\n'), { level: 0 })), {
    lines: true,
  });
  assert.ok(texts.length === lines.length && texts.every((text, i) => text === lines[i]));
});

test('an abort stops an input that yields no notes and never blocks', async () => {
  for (const prefix of ['[', 'id,text\n', '{"resourceType":"Patient"}']) {
    const [source, state] = createInfiniteStream(prefix, `${' '.repeat(1023)}\n`);
    const error = await count(source, {
      signal: AbortSignal.timeout(20),
      inputFormat: prefix === '[' ? 'json' : undefined,
    }).catch((reason) => reason);
    assert.is(error.name, 'TimeoutError');
    while (!state.closed) await new Promise(setImmediate);
  }
});

test('an abort rejects and destroys a stalled stream', async () => {
  const stream = new Readable({ read() {} });
  const controller = new AbortController();
  setTimeout(() => controller.abort('enough'), 10);
  assert.is(await count(stream, { signal: controller.signal }).catch((reason) => reason), 'enough');
  assert.ok(stream.destroyed);
});

test("a source's error propagates to the caller", async () => {
  const failure = new Error('the connection was lost');
  for (const first of ['a note', Buffer.from('id,text\n1,a\n'), gzipSync(Buffer.alloc(3 * MEBIBYTE, 'a '))]) {
    const source = (async function* () {
      yield first;
      throw failure;
    })();
    assert.is(await count(source).catch((reason) => reason), failure);
  }
});

test('rejects a file stream that has an encoding', async () => {
  await assertRejects(
    count(createReadStream(createTempFile('a.csv', 'id,text\n1,a\n'), 'utf8')),
    'BAD_OPTION',
    /without an encoding/,
  );
});

test('progress increases monotonically to the input size', async () => {
  const content = `id,text\n${'1,a b c\n'.repeat(300_000)}`;
  const reports = [];
  await count(createTempFile('a.csv', content), { onProgress: (progress) => reports.push(progress) });
  assert.equal(reports.at(-1), { phase: 'read', done: content.length, total: content.length });
  assert.ok(reports.length > 1 && reports.every(({ done }, i) => i === 0 || done > reports[i - 1].done));
});

test.run();
