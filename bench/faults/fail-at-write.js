// Preloaded into the command. It sends itself SIGKILL at its Nth write to the store or to a file, which
// reaches moments that are too short to hit from outside. A file is left cut off in the middle.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

let left = Number(process.env.DIE_AT_WRITE);
const die = () => process.kill(process.pid, 'SIGKILL');

function dying(write, partly = () => {}) {
  return function (...args) {
    if (--left === 0) {
      partly(...args);
      die();
    }
    return write.apply(this, args);
  };
}

const { writeFileSync } = fs;
const writeHalf = (file, content, options) =>
  writeFileSync(file.fd ?? file, [content.slice(0, content.length >> 1)].flat().join(''), options);
fs.writeFileSync = dying(writeFileSync, writeHalf);
fs.promises.writeFile = dying(fs.promises.writeFile, writeHalf);
fs.promises.rename = dying(fs.promises.rename);
syncBuiltinESMExports();

const Database =
  Number.parseInt(process.versions.node, 10) >= 24
    ? process.getBuiltinModule('node:sqlite').DatabaseSync
    : (await import('libsql')).default;
const { prepare } = Database.prototype;
Database.prototype.prepare = function (...args) {
  const statement = prepare.apply(this, args);
  statement.run = dying(statement.run);
  return statement;
};
