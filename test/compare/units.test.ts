import { compareCorpora } from 'lexitail';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { compareByType, createRandom, drawNotes, drawText, spellNumber } from './corpora.ts';

const test = suite('comparison units');

/** Notes that all repeat the words of one topic, as those of one patient or admission do. */
function drawCluster(random, patient, type, noteCount) {
  const topic = Array.from({ length: 5 }, () => `topic${spellNumber(Math.floor(40 * random()))}`).join(' ');
  return Array.from({ length: noteCount }, () => ({
    patient_id: `p${patient}`,
    type,
    text: `${drawText(random, 20)} ${topic}`,
  }));
}

function repeatDraw(count, drawRows) {
  return Array.from({ length: count }, (_, index) => drawRows(index)).flat();
}

test("one patient's notes are permuted together", async () => {
  const random = createRandom(1);
  const notes = repeatDraw(40, (patient) => drawCluster(random, patient, 'ab'[patient % 2], 20));
  const byPatient = await compareByType(notes);
  assert.equal(byPatient.words, []);
  assert.ok(byPatient.divergence.p > 0.05);
  assert.equal(
    byPatient.sizes.map(({ patients }) => patients),
    [20, 20],
  );
  const byNote = await compareByType(notes, { patientColumn: false });
  assert.ok(byNote.words.length > 10 && byNote.divergence.p < 0.01, 'independent notes would differ');
});

test('a patient who is in both groups is permuted within', async () => {
  const random = createRandom(2);
  // The patients differ far more than their two notes do.
  const notes = repeatDraw(60, (patient) => {
    const text = `${drawText(random, 100)} ${'pain '.repeat(Math.floor(60 * random()))}`;
    return [
      { patient_id: `p${patient}`, type: 'after', text: `${text} pain pain` },
      { patient_id: `p${patient}`, type: 'before', text: `${text} wb wb` },
    ];
  });
  const paired = await compareByType(notes);
  assert.is(paired.sharedPatients, 60);
  assert.ok(paired.divergence.p < 0.01);
  assert.is(paired.words.find(({ word }) => word === 'pain').group, 'after');
  const unpaired = await compareByType(notes, { patientColumn: false });
  assert.ok(unpaired.divergence.p > 0.5);
  assert.not.ok(unpaired.words.some(({ word }) => word === 'pain'));
});

test("the notes of a patient's two admissions are not taken as independent", async () => {
  let rejectionCount = 0;
  for (let seed = 0; seed < 10; seed++) {
    const random = createRandom(seed);
    const notes = repeatDraw(60, (index) =>
      drawCluster(random, index >> 1, 'ab'[index % 2], 5 + Math.floor(20 * random())),
    );
    const { words, divergence } = await compareByType(notes, { permutations: 199 });
    rejectionCount += words.length > 0 || divergence.p <= 0.05;
  }
  assert.ok(rejectionCount <= 2, `${rejectionCount} of 10`);
});

test('patients with few notes in one group and many in the other keep those numbers', async () => {
  const random = createRandom(4);
  const notes = repeatDraw(80, (patient) =>
    drawCluster(random, patient, 'b', 10).map((note, i) =>
      i === patient % 10 ? { ...note, type: 'a' } : note,
    ),
  );
  const { words, divergence, richness } = await compareByType(notes);
  assert.equal(words, []);
  assert.ok(divergence.p > 0.05 && richness.p > 0.05);
  const marked = notes.map((note, i) =>
    note.type === 'a' && i < 100 ? { ...note, text: `${note.text} marker` } : note,
  );
  assert.equal(
    (await compareByType(marked)).words.map(({ word }) => word),
    ['marker'],
  );
});

test('if notes are assigned at random, patients with many notes or copies make no difference', async () => {
  const random = createRandom(12);
  const drawPatient = (patient, isCopied) => {
    const [noteCount, marker] = patient % 2 === 0 ? [1, 'brief'] : [4, 'prolonged'];
    const drawNoteText = () => `${drawText(random, 20)} ${marker}`;
    const copiedText = drawNoteText();
    return Array.from({ length: noteCount }, () => ({
      patient_id: `p${patient}`,
      type: random() < 0.2 ? 'a' : 'b',
      text: isCopied ? copiedText : drawNoteText(),
    }));
  };
  // Almost every patient who is only in the first group is brief, and half of those only in the second are not.
  const { words, divergence } = await compareByType(
    repeatDraw(800, (patient) => drawPatient(patient, false)),
  );
  assert.equal(words, []);
  assert.ok(divergence.p > 0.01);
  assert.equal((await compareByType(repeatDraw(800, (patient) => drawPatient(patient, true)))).words, []);
});

test('longer notes with the same frequencies give no distinguishing words', async () => {
  const random = createRandom(5);
  const notes = [
    ...drawNotes(random, 'a', 100, { length: 400 }),
    ...drawNotes(random, 'b', 900, { length: 40 }),
  ];
  assert.equal((await compareByType(notes, { permutations: 19 })).words, []);
});

test('a blank patient makes each note a unit, and does not count towards the privacy rule', async () => {
  const random = createRandom(6);
  const blankNotes = drawNotes(random, 'a', 50, { addText: () => 'surname' }).map((note) => ({
    ...note,
    patient_id: '',
  }));
  const { sizes, words } = await compareByType([...blankNotes, ...drawNotes(random, 'b', 50)]);
  assert.is(sizes[0].patients, 50);
  assert.equal(words, []);
});

test('copies are dropped within a patient and group, unless dedupe says otherwise', async () => {
  const random = createRandom(7);
  const [first, second] = [drawNotes(random, 'a', 10), drawNotes(random, 'b', 10)];
  const notes = [
    ...first,
    first[0],
    { ...first[1], patient_id: 'other' },
    ...second,
    { ...first[2], type: 'b' },
  ];
  for (const [dedupe, expected] of [
    [undefined, 11],
    [true, 10],
    [false, 12],
  ]) {
    const { sizes } = await compareByType(notes, { dedupe });
    assert.equal(
      sizes.map((size) => size.notes),
      [expected, 11],
    );
  }
});

test('a note that is in several groups is not in the rest of its own, and is once in that of another', async () => {
  const random = createRandom(8);
  const first = drawNotes(random, 'a', 20, { addText: () => 'marker' });
  const notes = [...first, ...first.map((note) => ({ ...note, type: 'b' })), ...drawNotes(random, 'c', 30)];
  const { comparisons } = await compareCorpora(notes, { groupBy: 'type', patientColumn: false });
  assert.equal(
    comparisons.map(({ sizes }) => sizes.map((size) => size.notes)),
    [
      [20, 30],
      [20, 30],
      [30, 20],
    ],
  );
  assert.is(comparisons[0].words[0].word, 'marker');
});

test('identical groups have no divergence', async () => {
  const notes = drawNotes(createRandom(9), 'a', 60);
  const { comparisons } = await compareCorpora({ original: notes, copy: notes });
  const [{ divergence, richness, alpha, words }] = comparisons;
  assert.equal(
    [divergence.value, divergence.p, richness.difference, richness.p, alpha.p, words],
    [0, 1, 0, 1, 1, []],
  );
});

test('too few units give the divergence, no test, and the reason', async () => {
  const random = createRandom(10);
  const notes = [
    ...drawNotes(random, 'a', 1, { length: 500 }),
    ...drawNotes(random, 'b', 1, { length: 5000 }),
  ];
  const { alpha, richness, divergence, words, caveats } = await compareByType(notes);
  assert.ok(divergence.value > 0);
  assert.equal(
    [alpha.difference, alpha.p, richness.difference, divergence.p, words],
    [null, null, null, null, []],
  );
  assert.match(caveats.join(' '), /too few patients.*too few to match the token counts/);
});

test('a section is compared by itself, and one that a group lacks is omitted', async () => {
  const random = createRandom(11);
  const drawGroup = (group, text) => drawNotes(random, group, 30, { addText: () => text });
  const notes = [
    ...drawGroup('a', '\nAllergies: penicillin\nPlan: rest\nAllergies: latex\nFamily History: none'),
    ...drawGroup('b', '\nAllergies: latex'),
  ];
  const { comparisons, caveats } = await compareCorpora(notes, {
    groupBy: 'type',
    sections: 'allergies,family-history',
  });
  assert.equal(
    comparisons.map(({ section }) => section),
    ['all', 'allergies'],
  );
  assert.equal(
    comparisons[1].sizes.map(({ tokens }) => tokens),
    [60, 30],
  );
  assert.equal(comparisons[1].words.map(({ word, group }) => `${word} ${group}`).sort(), [
    'latex b',
    'penicillin a',
  ]);
  assert.match(caveats[0], /1 comparison is omitted.*family-history/);
});

test.run();
