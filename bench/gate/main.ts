import { parseArgs } from 'node:util';
import * as z from 'zod';
import { benchGate } from './gate.ts';

const { values } = parseArgs({ options: { runs: { type: 'string' }, seed: { type: 'string' } } });
const wholeNumber = z.coerce.number().int().positive().optional();
benchGate(z.object({ runs: wholeNumber, seed: wholeNumber }).parse(values));
