import { benchPages } from './pages.ts';

await benchPages();
