// Prints a zod object schema as a TypeScript interface with doc comments.

import { renderMessage } from '../dist/runtime/errors.js';
import { findOptionMetadata, getDefaultValue, getTypeName } from '../dist/runtime/option-metadata.js';

const INDENT = '    ';

const formatCodeSpan = (option) => `\`${option}\``;

function listCommentLines(schema, io) {
  const metadata = findOptionMetadata(schema);
  const phrase = metadata && renderMessage(metadata.description, formatCodeSpan);
  const description = phrase ? `${phrase[0].toUpperCase()}${phrase.slice(1)}.` : schema.description;
  const defaultText = metadata?.defaultText
    ? renderMessage(metadata.defaultText, formatCodeSpan)
    : JSON.stringify(getDefaultValue(schema));
  const falseDescription = metadata?.falseDescription && `Pass \`false\` to ${metadata.falseDescription}.`;
  return [
    [description, falseDescription].filter(Boolean).join(' '),
    io === 'input' && defaultText && `@default ${defaultText}`,
  ].filter(Boolean);
}

function printComment(lines) {
  if (lines.length <= 1) return lines.map((line) => `/** ${line} */\n`).join('');
  return `/**\n${lines.map((line) => ` * ${line}\n`).join('')} */\n`;
}

function printMembers(schema, context) {
  const members = Object.entries(schema.shape).map(([key, member]) => {
    const isOptional = member.def.type === 'optional' || (context.io === 'input' && member.isOptional());
    // The explicit undefined lets a caller pass it under exactOptionalPropertyTypes.
    const type = `${printType(member, context)}${isOptional ? ' | undefined' : ''}`;
    return `${printComment(listCommentLines(member, context.io))}${key}${isOptional ? '?' : ''}: ${type};`;
  });
  return `{\n${members.join('\n').replace(/^/gm, INDENT)}\n}`;
}

function printType(schema, context) {
  const print = (child) => printType(child, context);
  const typeName = getTypeName(schema) ?? context.findInterfaceName(schema);
  if (typeName) return typeName.includes('=>') ? `(${typeName})` : typeName;
  const { def } = schema;
  switch (def.type) {
    case 'string':
    case 'number':
    case 'boolean':
      return def.type;
    case 'optional':
    case 'default':
      return print(def.innerType);
    case 'pipe':
      return print(context.io === 'input' ? def.in : def.out);
    case 'enum':
    case 'literal':
      return (def.values ?? schema.options).map((value) => JSON.stringify(value)).join(' | ');
    case 'union':
      return [...new Set(def.options.map(print))].join(' | ');
    case 'array':
      return /^\w+$/.test(print(def.element)) ? `${print(def.element)}[]` : `Array<${print(def.element)}>`;
    case 'tuple':
      return `[${def.items.map(print).join(', ')}]`;
    case 'record': {
      const record = `Record<${print(def.keyType)}, ${print(def.valueType)}>`;
      return def.keyType.def.type === 'enum' && schema.safeParse({}).success ? `Partial<${record}>` : record;
    }
    case 'object':
      return printMembers(schema, context);
    default:
      throw new TypeError(`cannot print a ${def.type} schema; name its type with setTypeName`);
  }
}

/**
 * `context.io` is "input" or "output". `context.findInterfaceName(schema)` returns the name of the interface that
 * is printed for a nested schema, if there is one.
 */
export function printInterface(name, schema, context) {
  return `export interface ${name} ${printMembers(schema, context)}`;
}
