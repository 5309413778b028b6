// Prints the JSON Schema of a lexicon file, generated from the library's zod schema.

import * as z from 'zod';
import { lexiconSchema } from '../dist/lexicon/lexicon.js';

console.log(JSON.stringify(z.toJSONSchema(lexiconSchema, { io: 'input' }), null, 2));
