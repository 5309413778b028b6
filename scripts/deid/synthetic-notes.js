// Assembles labelled notes, letters, forms and messages from the grammar.

import { IDENTIFIER_TYPES } from '../../dist/deid/types.js';
import { createRandom } from '../../dist/runtime/random.js';
import { createGenerators } from './generators.js';
import { Grammar, SPAN_PATTERN } from './grammar.js';

/** Replaces the delimiters of spans by offsets. */
function extractSpans(markedText) {
  const spans = [];
  const text = markedText.replace(SPAN_PATTERN, (match, typeIndex, value, offset) => {
    const start = offset - spans.length * (match.length - value.length);
    spans.push({ start, end: start + value.length, type: IDENTIFIER_TYPES[typeIndex] });
    return value;
  });
  return { text, spans };
}

export function generateNotes({ lists, rules, excludedNames, count, seed }) {
  const random = createRandom(seed);
  const generators = createGenerators(lists, rules, random, excludedNames);
  const grammar = new Grammar(rules, generators, random, (type) => IDENTIFIER_TYPES.indexOf(type));
  const repeatCall = (max, generate) => Array.from({ length: 1 + Math.floor(random() * max) }, generate);
  const writeSentence = (rule) =>
    grammar
      .expandRule(rule)
      .replace(/^[a-z]/, (letter) => (random() < 0.95 ? letter.toUpperCase() : letter))
      .replace(/\.\uE001\.$/, '.\uE001')
      .replace(/\.$/, (stop) => (random() < 0.93 ? stop : ''));

  function writeParagraph(identifiedShare) {
    const sentences = repeatCall(5, () =>
      writeSentence(
        random() < identifiedShare ? 'identified' : grammar.pickItem(['clinical', 'clinical', 'lookalike']),
      ),
    );
    const text = sentences.join(grammar.pickItem([' ', ' ', ' ', '  ', '\n', '\n- ']));
    const heading =
      random() < 0.4
        ? grammar.expandRule('heading') + grammar.pickItem([': ', ':\n', '\n\n', ':  ', ':, '])
        : '';
    return heading + (random() < 0.2 ? text.replace(/(.{50,75}) /g, '$1\n') : text);
  }
  const writeForm = () =>
    repeatCall(6, () => grammar.expandRule('field')).join(
      grammar.pickItem(['\n', '\n', '\n', '    ', ' ', ', ', ' | ', '\t']),
    );
  const writeBody = (share) =>
    repeatCall(3, () => writeParagraph(share)).join(grammar.pickItem(['\n\n', '\n', ' ']));
  const writers = [
    () => writeSentence('identifiedQuestion'),
    () => writeSentence('identifiedQuestion'),
    () => writeSentence('cleanQuestion'),
    () => grammar.expandRule('shortMessage'),
    () => writeSentence('identified'),
    () => writeSentence(grammar.pickItem(['clinical', 'lookalike'])),
    () => writeBody(0.4),
    () => writeBody(0.15),
    () => writeBody(0.05),
    () => `${writeForm()}\n\n${writeParagraph(0.3)}`,
    () =>
      random() < 0.5
        ? writeForm()
        : [grammar.expandRule('salutation'), writeParagraph(0.4), grammar.expandRule('signature')].join(
            grammar.pickItem(['\n\n', '\n', ' ']),
          ),
  ];

  function varyCase(text) {
    const draw = random();
    if (draw < 0.14) return text.toLowerCase();
    if (draw < 0.24) return text.toUpperCase();
    // People also type only the names in capitals, or leave them in lower case.
    if (draw < 0.255) return text.replace(SPAN_PATTERN, (span) => span.toUpperCase());
    return draw < 0.267 ? text.replace(SPAN_PATTERN, (span) => span.toLowerCase()) : text;
  }
  return Array.from({ length: count }, () => extractSpans(varyCase(grammar.pickItem(writers)())));
}
