// Expands the templates of words/*.txt and notes/*.txt.
//
// `== name` starts a rule with an alternative on each line, and `== name,` one whose alternatives are separated by
// commas. In a template:
//   {name}        expands a rule; {Name} capitalizes the result and {NAME} puts it in upper case
//   {TYPE:name}   expands a rule, and labels the result as an identifier
//   <a|b|>        is one of the alternatives, which may nest
//   #             is a digit
//   \n, \#, \<    are a line feed and literal characters

import { globSync, readFileSync } from 'node:fs';

/** Returns the alternatives of each rule, by name. */
export function readRules() {
  const rules = new Map();
  for (const path of globSync(`${import.meta.dirname}/{words,notes}/*.txt`).sort()) {
    for (const block of readFileSync(path, 'utf8').split(/^== /m).slice(1)) {
      const [header, ...lines] = block.trim().split('\n');
      const isList = header.endsWith(',');
      rules.set(isList ? header.slice(0, -1) : header, isList ? lines.join(' ').split(/,\s+/) : lines);
    }
  }
  return rules;
}

/** Returns a list of nodes, each of which is a string, `{ rule, type }`, `{ choices }` or `{ isDigit }`. */
function parseTemplate(template) {
  const stack = [[[]]];
  for (const [part, type, rule] of template.matchAll(/\{(?:([A-Z]+):)?(\w+)\}|\\.|[<|>#]|[^\\<|>#{]+/g)) {
    const choices = stack.at(-1);
    if (rule) choices.at(-1).push({ rule, type });
    else if (part === '<') stack.push([[]]);
    else if (part === '|') choices.push([]);
    else if (part === '>') stack.at(-2).at(-1).push({ choices: stack.pop() });
    else if (part === '#') choices.at(-1).push({ isDigit: true });
    else choices.at(-1).push(part === '\\n' ? '\n' : part.replace(/^\\/, ''));
  }
  if (stack.length !== 1 || stack[0].length !== 1) throw new Error(`unbalanced template: ${template}`);
  return stack[0][0];
}

export const capitalizeWord = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** A span is delimited by private-use characters while its text is assembled and transformed. */
export const SPAN_PATTERN = /\uE000(.)([^\uE001]*)\uE001/gu;

export class Grammar {
  #rules;
  #random;
  #encodeType;

  /** `generators` are rules that are functions. `encodeType` gives one caseless character for a type. */
  constructor(rules, generators, random, encodeType) {
    this.#rules = new Map([...rules].map(([name, templates]) => [name, templates.map(parseTemplate)]));
    for (const [name, generate] of Object.entries(generators)) this.#rules.set(name, generate);
    this.#random = random;
    this.#encodeType = encodeType;
  }

  pickItem(items) {
    return items[Math.floor(this.#random() * items.length)];
  }

  expandRule(name) {
    const rule = this.#rules.get(name);
    if (rule) return typeof rule === 'function' ? rule(this) : this.#expandNodes(this.pickItem(rule));
    const baseName = this.#rules.keys().find((key) => key.toLowerCase() === name.toLowerCase());
    if (!baseName) throw new Error(`there is no rule ${name}`);
    const convertCase = name === name.toUpperCase() ? (text) => text.toUpperCase() : capitalizeWord;
    this.#rules.set(name, () => convertCase(this.expandRule(baseName)));
    return this.expandRule(name);
  }

  #expandNodes(nodes) {
    let text = '';
    for (const node of nodes) {
      if (typeof node === 'string') text += node;
      else if (node.isDigit) text += Math.floor(this.#random() * 10);
      else if (node.choices) text += this.#expandNodes(this.pickItem(node.choices));
      else if (node.type) text += `\uE000${this.#encodeType(node.type)}${this.expandRule(node.rule)}\uE001`;
      else text += this.expandRule(node.rule);
    }
    return text;
  }
}
