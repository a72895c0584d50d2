export { type GuardNodeOptions, guardNode } from './guard-node.ts';
export { sealed } from './sealed.ts';
