import { deidentifyText } from 'lexitail/deid';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DateShifter } from '../../dist/deid/shift-date.js';

const OPTIONS = { replace: 'surrogate', key: 'a key of sufficient length', patient: 'p1' };
const DAY_MS = 86_400_000;

test('gives a patient the same surrogates in every note, case and format', () => {
  const first = deidentifyText('Mrs. Susan Miller, MRN 447-1902, is here.', OPTIONS);
  const [, firstName, surname, number] = /^Mrs\. (\w+) (\w+), MRN (\d{3}-\d{4}), is here\.$/.exec(first);
  assert.not.match(first, /Susan|Miller|447-1902/);
  assert.is(
    deidentifyText('PATIENT: MILLER, SUSAN  MRN: 4471902', OPTIONS),
    `PATIENT: ${surname}, ${firstName}  MRN: ${number.replace('-', '')}`.toUpperCase(),
  );
});

test('gives other surrogates to another patient or under another key', () => {
  const text = 'Mrs. Susan Miller, MRN 4471902, came on 3/4/2020.';
  const variants = [
    OPTIONS,
    { ...OPTIONS, patient: 'p2' },
    { ...OPTIONS, key: 'another key of sufficient length' },
  ];
  assert.is(new Set(variants.map((options) => deidentifyText(text, options))).size, 3);
});

test("shifts all of a patient's dates by one offset, which is never 0", () => {
  for (let patient = 0; patient < 50; patient++) {
    const shiftDate = (date) =>
      deidentifyText(`Seen on ${date}`, { ...OPTIONS, patient }).slice('Seen on '.length);
    const offsets = ['2020-03-04', 'December 31, 2019', '7/4/2021'].map(
      (date) => (Date.parse(`${shiftDate(date)} UTC`) - Date.parse(`${date} UTC`)) / DAY_MS,
    );
    assert.is(new Set(offsets).size, 1);
    assert.ok(offsets[0] <= -32 && offsets[0] >= -333);
  }
});

test('keeps the format of a shifted date', () => {
  const cases = [
    ['3/4/2020', '1/24/2020'],
    ['03/04/20', '01/24/20'],
    ['25.03.2020', '14.02.2020'],
    ['20200304', '20200124'],
    ['March 3rd, 2021', 'January 22nd, 2021'],
    ['2ND OF FEB', '24TH OF DEC'],
    ['04-mar-2020', '24-jan-2020'],
    ['January 2020', 'December 2019'],
    ["Jan '19", "Dec '18"],
    ['2/30/2020', undefined],
    ['March 3-5', undefined],
    ['Christmas', undefined],
    ['5/6/1921', undefined],
  ];
  for (const [date, expected] of cases)
    assert.is(new DateShifter(-40, false).shiftDate(date), expected, date);
  assert.is(new DateShifter(-40, true).shiftDate('3/4/2020'), '23/2/2020');
});

test('leaves no part of a place, contact or high age', () => {
  const text =
    'A 94-year-old from 48 Alder Street, Dayton, seen at Riverbend Hospital; ann@mail.com, 617-555-0134, 203.0.113.7.';
  const result = deidentifyText(text, OPTIONS);
  assert.match(
    result,
    /^A 90\+-year-old from \d\d \w+ Street, \w+, seen at \w+ Hospital; \w+@example\.org, \d{3}-\d{3}-\d{4}, 10\./,
  );
  assert.not.match(result, /48 |Alder|Dayton|Riverbend|ann@|617-555|203\.0/);
});

test.run();
