import { decideAgain } from 'countersign';
import { testCells } from 'countersign/vitest';

testCells(await decideAgain('passed'));
