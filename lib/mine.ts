export * from './classify/index.js';
export * from './embedding/index.js';
export * from './evaluate/index.js';
export * from './explorer/index.js';
export * from './labelling/index.js';
export * from './lexicon/index.js';
