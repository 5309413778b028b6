import * as fc from 'fast-check';
import { deidentifyText, findIdentifiers } from 'lexitail/deid';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { formatMarkedText, parseMarkedText } from './support.ts';

const splitLines = (text) => text.trim().split(/\s*\n\s*/);

function assertFinds(markedText, options) {
  const { text } = parseMarkedText(markedText);
  assert.is(formatMarkedText(text, findIdentifiers(text, options)), markedText);
}

const IDENTIFIED = splitLines(`
  Mr. {NAME:Walter J. Brennan} was seen by Dr. {NAME:Okonkwo} today.
  Her daughter {NAME:Maria} will call.
  Patient: {NAME:Alvarez, Diane}
  She was transferred from {FACILITY:St. Vincent's Medical Center} for a stent.
  He was treated at {FACILITY:Riverbend Community Hospital} last year.
  She lives in {LOCATION:Sacramento} with her husband.
  He lives at {LOCATION:48 Alder Street, Dayton, OH 45402}.
  Postcode: {LOCATION:NW1 6XE}, seen {DATE:May 3}, now a {AGE:nonagenarian}.
  Admitted {DATE:3/14/2019}, discharged {DATE:2019-03-20}.
  Surgery was on {DATE:March 3rd, 2021} and again on {DATE:14 Feb 2022}.
  The rash began in {DATE:October 2020}.
  She fell on {DATE:7/22} at home.
  A {AGE:93}-year-old woman; her sister is {AGE:ninety-one} years old.
  Call {PHONE:(617) 555-0134} or fax {PHONE:617-555-0199}.
  Write to {EMAIL:j.doe+test@example.org}.
  See {URL:https://example.org/p?id=12}, sent from {IP:203.0.113.7} and {IP:2001:db8::8a2e:370:7334}.
  MRN: {ID:4471902}, SSN {ID:078-05-1120}, account number {ID:AC-55120}.
  Member ID {ID:XQP123456789}; license no. {ID:D1234567}.
  VIN {ID:1HGCM82633A004352}, plate {ID:7ABC123}, pacemaker serial number {ID:PJN204518H}.
  Admitted {DATE:3\\15\\2019}, scanned {DATE:2019_03_16}, seen {DATE:3⁄4⁄2020}, DOB {DATE:140361}.
  Birth Date : {DATE:2 / 3 / 99}
  In hospital {DATE:3/4}-{DATE:3/8/2020}.
  {AGE:94}F presents with falls. Age/Sex: {AGE:95}/F
  Write to {EMAIL:jo_doe77 at gmail dot com}, follow @{ID:jo_doe88} or open {URL:portal.stlukes.health/visit/9}.
  She was found at {LOCATION:42.3601, -71.0589} by the crew.
  Dictated by: {NAME:jmartinez/kls}
  **Attending:** {NAME:Chidi Eze}
  We spoke with Mrs {NAME:Ng} about the plan.`);

for (const markedText of IDENTIFIED) {
  test(`finds the identifiers, in any case, in: ${markedText}`, () => {
    assertFinds(markedText);
    assertFinds(markedText.toUpperCase());
    assertFinds(markedText.toLowerCase().replace(/\{\w+:/g, (type) => type.toUpperCase()));
  });
}

const MEDICAL = splitLines(`
  He has Parkinson's disease, Crohn's disease and a history of Bell's palsy.
  A Foley catheter and a Jackson-Pratt drain were placed.
  Glasgow Coma Scale 15, Apgar scores 8/9, negative Murphy's sign.
  Continue Lasix 40 mg daily, Allegra 180 mg and Percocet 5/325.
  BP 120/80, HR 92, temperature 101.2 F, O2 sat 95% on room air.
  Take 1/2 tablet; pain is 7/10 and strength 5/5.
  An 89-year-old man had a bypass in 2004 and quit smoking in 1998.
  ID: COVID-19 in a patient on Medicare.
  Tmax 101F with chills; apt 10am; pain @rest and @L4; relieved by: Tylenol; TNF-α and γδ T cells; p 0.0312, 0.0471.
  She was brought to endoscopy suite #4 and informed consent was obtained.
  Heparin 25000 units; platelets 250000; WBC 11.2.
  She moved from Texas to Canada and was seen in the Emergency Department.
  Seen by Dr. [**Last Name (STitle) 123**] on [**2151-7-16**] at [**FACILITY**].`);

for (const text of MEDICAL) {
  test(`leaves alone, in any case: ${text}`, () => {
    assertFinds(text);
    if (text.includes('[**')) return;
    assertFinds(text.toUpperCase());
    assertFinds(text.toLowerCase());
  });
}

test('masks a name throughout its note, but not the ordinary word or the disease of the same spelling', () => {
  assertFinds('Mr. {NAME:Zybrowski} is here. The {NAME:zybrowski} chart is lost.');
  assertFinds('Mrs. {NAME:Brown} has brown sputum. We told {NAME:Brown} to rest.');
  assertFinds("Dr. {NAME:Wilson} saw her for Wilson's disease.");
});

test('masks a name in another script or style, and one that its context marks', () => {
  for (const name of ['王小明', '김민수', 'محمد علي', 'שרה לוי', 'Γιώργος', 'प्रिया'])
    assert.match(
      deidentifyText(`The history was taken from ${name} with an interpreter.`),
      /from \[\*\*\w+\*\*\] with/,
    );
  assertFinds('Seen by Dr. {NAME:Grifﬁn} and Dr. {NAME:𝐒𝐦𝐢𝐭𝐡} for atrial ﬁbrillation.');
  assert.not.match(
    deidentifyText('Infant BOY SMITHERS, formerly of Apt 4B. Consultants: Zaslavsky (cards)'),
    /SMITHERS|4B|Zas/,
  );
  assertFinds('Anesthesia: {NAME:Dubois} CRNA');
  assert.not.match(deidentifyText('PID|1||7783412^^^MRN||KOWALCZYK^ANNA^M||19580312'), /ANNA|M\|/);
});

test('finds a phone or record number before a word that is also a unit', () => {
  assert.not.match(
    deidentifyText('Office 617-555-0134 hours 9 to 5. MRN 4471902 cc clinic, 078-05-1120 days.'),
    /\d{3}/,
  );
});

test('does not trust a name inside the brackets of a mask', () => {
  assert.not.match(deidentifyText('Seen by [**Dr. Susan Miller**] today.'), /Susan|Miller/);
});

test('finds known values in any case, with any separators and with small misspellings', () => {
  const known = ['Quill, Zephyrine', '00482913'];
  const text =
    'the zephyrine bag, a ZEPHRYINE cup, the quill pen, tube 48-29-13, tube 482914, a quilt, 492700 units';
  const found = findIdentifiers(text, { known }).map(({ start, end }) => text.slice(start, end));
  assert.equal(found, ['zephyrine', 'ZEPHRYINE', 'quill', '48-29-13', '482914']);
  assertFinds('We will give 40 mg. BP 140/40. Edema: none.', { known: ['Will', '40', '', 'None'] });
});

test('gives UTF-16 offsets after emoji, accents and other kinds of space', () => {
  assertFinds(
    '😀👩‍⚕️ Seen by Dr.\u00a0{NAME:José Muñoz} on {DATE:3/4/2020} 😀; call {PHONE:617\u2011555\u20110134}.',
  );
  assertFinds('Seen by Dr. {NAME:Jose\u0301 Mun\u0303oz}\r\non {DATE:March\r\n4, 2020}.');
});

test('keeps everything outside the spans, which are ordered and disjoint', () => {
  const pieces = [
    ...IDENTIFIED.map((line) => parseMarkedText(line).text)
      .join(' ')
      .split(' '),
    '😀',
    '\ud800',
    '""',
    '\r\n',
    '\0',
    'é',
    '[**',
  ];
  const texts = fc.array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(' ', '', '\n')), {
    maxLength: 40,
  });
  const property = fc.property(texts, (parts) => {
    const text = parts.flat().join('');
    const spans = findIdentifiers(text, { language: 'en' });
    assert.ok(
      spans.every(
        ({ start, end }, i) => start >= (spans[i - 1]?.end ?? 0) && start < end && end <= text.length,
      ),
    );
    const expected = spans.reduceRight(
      (result, { type, start, end }) => `${result.slice(0, start)}[**${type}**]${result.slice(end)}`,
      text,
    );
    assert.is(deidentifyText(text, { language: 'en' }), expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('refuses text in another language without quoting it, and accepts a list of drugs', () => {
  const spanish =
    'La paciente Carmen Ruiz acude a urgencias por un dolor abdominal de tres días de evolución, sin fiebre ni vómitos.';
  assert.throws(
    () => findIdentifiers(spanish),
    (error) => /in Spanish/.test(error.message) && !/Carmen/.test(error.message),
  );
  assert.throws(() => findIdentifiers('Seen today.', { language: 'de' }), /the model is for English/);
  assertFinds('apixaban, tiotropium, sacubitril, dapagliflozin, ezetimibe');
  assertFinds('');
});

test('does not quote an invalid text, known value, patient or key', () => {
  const calls = [
    () => findIdentifiers(['Secret']),
    () => findIdentifiers('a', { known: 'Secret' }),
    () => deidentifyText('a', { patient: ['Secret'] }),
    () => deidentifyText('a', { replace: 'surrogate', key: 'Secret' }),
    () => deidentifyText('a', { replace: 'surrogate', keyFile: 'Secret' }),
  ];
  for (const call of calls)
    assert.throws(call, (error) => error.name === 'LexitailError' && !error.message.includes('Secret'));
});

test.run();
