import { benchGuard } from './guard.ts';

await benchGuard();
