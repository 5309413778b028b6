import * as z from 'zod';
import { assertArgumentShape } from '../runtime/arguments.js';

const fitShapeSchema = z.object({
  powerLaw: z.object({}),
  comparisons: z.object({}),
  ranking: z.array(z.object({})),
});
const resultShapeSchema = z.union([
  fitShapeSchema,
  z.object({
    settings: z.object({ variants: z.array(z.object({})), sections: z.array(z.string()) }),
    notes: z.object({}),
    caveats: z.array(z.string()),
    datasets: z.array(z.object({ fit: fitShapeSchema.nullable() })),
  }),
]);

export function assertResultArgument(result: unknown): void {
  assertArgumentShape('result', resultShapeSchema, 'a result of analyze or fit', result);
}
