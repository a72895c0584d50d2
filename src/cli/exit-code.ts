export const ExitCode = { pass: 0, fault: 1, usage: 2, block: 10, inconclusive: 11 } as const;
