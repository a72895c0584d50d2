// Usage: count-results.js FAILED_STEPS REPORT...
// Totals Vitest's JSON reports. A skipped test, a file that did not load and a missing report count as failed.
import { existsSync, readFileSync } from 'node:fs';

const [failedSteps, ...reports] = process.argv.slice(2);
const failures = [];
let passed = 0;

for (const report of reports) {
  const files = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')).testResults : [];
  if (files.length === 0) failures.push(`no results: ${report}`);
  for (const { name, status, assertionResults: tests } of files) {
    const others = tests.filter((test) => test.status !== 'passed');
    passed += tests.length - others.length;
    failures.push(...others.map((test) => `${test.status}: ${test.fullName}`));
    if (status === 'failed' && others.length === 0) failures.push(`failed: ${name}`);
  }
}

// A step such as lint can fail while every test passes, and the last line must not then say "0 failed".
const failed = failures.length || Number(failedSteps);
console.log([...failures, `${passed} passed, ${failed} failed`].join('\n'));
process.exitCode = failed === 0 ? 0 : 1;
