import { count } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { assertRejects } from '../support/assert.ts';
import { createTempFile } from '../support/files.ts';
import { getFixtureUrl, readNotes, readTexts } from './notes.ts';
import { ENCODERS_BY_EXTENSION } from './tables.ts';

const test = suite('cell values');

// pyarrow wrote both: one with dictionaries, and one with integer decimals and INT96 timestamps.
const PARQUET_FIXTURES = ['types-dictionary.parquet', 'types-plain.parquet'];

for (const name of PARQUET_FIXTURES) {
  test(`the decimals, floats and times of ${name} are exact`, async () => {
    const { notes } = await readNotes(getFixtureUrl(name), {
      columns: ['amount', 'dose', 'clock', 'charttime'],
    });
    assert.equal(
      notes.slice(0, 2).map(({ id }) => id),
      ['99999999999999999999999999999999999998', '-9007199254740993'],
    );
    assert.equal(
      notes.map(({ cells }) => cells),
      [
        ['9007199254740993.5', '0.1', '00:00:00', '2101-03-04'],
        ['-0.05', '16777216', '10:20:30', '2101-03-04T15:26:00.000Z'],
        ['100', '', '01:02:03.00045', '1969-12-31T23:59:59.123456Z'],
      ],
    );
  });
}

function createRows(...charttimes) {
  return charttimes.map((charttime, i) => ({ charttime, text: 'abc'[i] }));
}

test('`where` matches a timestamp in any format and spelling', async () => {
  const { csv, jsonl, xlsx } = ENCODERS_BY_EXTENSION;
  const sources = [
    ...PARQUET_FIXTURES.map(getFixtureUrl),
    createTempFile('a.csv', csv(createRows('2101-03-04 00:00:00', '2101-03-04 15:26:00.000000'))),
    createTempFile('a.jsonl', jsonl(createRows('2101-03-03T19:00:00-05:00', '2101-03-04 17:26:00+02'))),
    xlsx(createRows({ serial: '73478' }, { serial: '73478.6430555555' })),
    createRows(new Date('2101-03-04'), new Date('2101-03-04T15:26Z')),
    createRows(
      Temporal.PlainDate.from('2101-03-04'),
      Temporal.ZonedDateTime.from('2101-03-05T00:26+09:00[Asia/Tokyo]'),
    ),
  ];
  for (const [i, source] of sources.entries()) {
    for (const value of ['2101-03-04 15:26:00', '2101-03-04T15:26', '2101-03-04T20:56:00+0530'])
      assert.equal(await readTexts(source, { where: `charttime=${value}` }), ['b'], `source ${i}, ${value}`);
    for (const value of ['2101-03-04', '2101-03-04 00:00:00'])
      assert.equal(await readTexts(source, { where: `charttime=${value}` }), ['a'], `source ${i}, ${value}`);
    assert.not.ok((await readTexts(source, { where: 'charttime!=2101-03-04 15:26:00' })).includes('b'));
  }
});

test('a Date at local midnight is that calendar date in every time zone', async () => {
  const originalZone = process.env.TZ;
  try {
    // In Sao Paulo, 4 November 2018 began at 01:00.
    for (const zone of ['Asia/Jerusalem', 'Pacific/Kiritimati', 'America/Sao_Paulo', 'UTC']) {
      process.env.TZ = zone;
      const rows = createRows(new Date(2018, 10, 4), new Date('2018-11-04'), new Date(Number.NaN));
      assert.equal(await readTexts(rows, { where: 'charttime=2018-11-04' }), ['a', 'b'], zone);
    }
  } finally {
    if (originalZone === undefined) delete process.env.TZ;
    else process.env.TZ = originalZone;
  }
});

test('a web stream is read if it yields bytes or rows, and refused if it yields text', async () => {
  const openStream = () => new Blob(['id,text\n1,a\n2,b\n']).stream();
  assert.equal(await readTexts(openStream()), ['a', 'b']);
  assert.equal(await readTexts(ReadableStream.from([{ text: 'a' }])), ['a']);
  const openTextStream = () => openStream().pipeThrough(new TextDecoderStream());
  for (const stream of [openTextStream(), openTextStream().values()])
    await assertRejects(count(stream), 'BAD_OPTION', /pieces of text/);
});

test('the spellings of one instant are one group', async () => {
  const times = ['2180-05-07 15:26:00', '2180-05-07T17:26+02:00', '2180-05-07 15:27:00'];
  const counts = await count(
    times.map((time) => ({ time, text: 'stable' })),
    { groupBy: 'time' },
  );
  assert.equal(
    counts.datasets.map(({ notes }) => notes),
    [2, 1],
  );
});

test.run();
