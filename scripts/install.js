// Installs the dependencies unless they are in place, so that `npm start` and `npm test` work in a fresh clone.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

function isInstalled() {
  // A linked node_modules belongs to another folder, and `npm ci` would empty it.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const { packages } = readJson('package-lock.json');
  const { dependencies, devDependencies } = packages[''];
  return Object.keys({ ...dependencies, ...devDependencies })
    .map((name) => `node_modules/${name}`)
    .every(
      (path) =>
        existsSync(`${path}/package.json`) &&
        readJson(`${path}/package.json`).version === packages[path].version,
    );
}

if (!isInstalled()) {
  // The last two undo what `npm install --global` or `npm pack --dry-run` would pass down.
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-global --no-dry-run';
  // Standard output is left to the script that follows.
  process.exitCode = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
}
