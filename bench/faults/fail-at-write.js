// Preloaded into the command. It sends itself SIGKILL at its Nth write to the store or to a file, which
// reaches moments that are too short to hit from outside. A file is left cut off in the middle.
// On PostgreSQL it can drop the connection at that write instead.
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

if (process.env.COUNTERSIGN_DATABASE_URL) {
  const { Client } = (await import('pg')).default;
  const { query } = Client.prototype;
  let untilCut = Number(process.env.CUT_AT_WRITE);
  // The statement is sent first, so the server may carry out a commit whose answer never arrives.
  Client.prototype.query = function (sql, ...rest) {
    const answer = query.call(this, sql, ...rest);
    if (/^(select|show)\b/i.test(sql.text ?? sql)) return answer;
    if (--left === 0) die();
    if (--untilCut === 0) {
      this.connection.stream.destroy();
      fs.writeSync(2, 'The connection was cut at a write.\n');
    }
    return answer;
  };
} else {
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
}
