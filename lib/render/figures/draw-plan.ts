import * as z from 'zod';
import { type RateOptions, rateSchema } from '../../plan/options.js';
import type { Plan } from '../../plan/types.js';
import { assertArgumentShape } from '../../runtime/arguments.js';
import { parseOptions } from '../../runtime/options.js';
import { callRenderer } from '../renderer.js';

const planOrRateSchema = z.union([
  z.object({ probability: z.number(), criteria: z.object({}), curve: z.array(z.object({})).min(1) }),
  // The options of a rate are validated by their own schema.
  z.object({ curve: z.never().optional() }),
]);

/** Returns an SVG plot of capture probability against notes read, for a plan or a rate. It contains no terms. */
export async function drawPlan(planOrRate: Plan | RateOptions): Promise<string> {
  assertArgumentShape(
    'planOrRate',
    planOrRateSchema,
    'a result of plan, or an object with a rate',
    planOrRate,
  );
  if (!('curve' in planOrRate)) return callRenderer('drawRateFigure', parseOptions(rateSchema, planOrRate));
  const { probability, criteria, curve } = planOrRate;
  return callRenderer('drawPlanFigure', { probability, criteria, curve });
}
