// Preloaded into every Node process of the day. It notes each connection, lookup, datagram and program that is
// asked for, and lets through only connections to the addresses in CANARY_ALLOWED.
const { appendFileSync } = require('node:fs');
const { ChildProcess } = require('node:child_process');
const dgram = require('node:dgram');
const dns = require('node:dns');
const net = require('node:net');

const allowed = process.env.CANARY_ALLOWED.split(' ');
const note = (line) => appendFileSync(process.env.CANARY_NOTES, `${line}\n`);

/** `describe` gives nothing for a call that reaches nobody. */
function watch(owner, name, describe) {
  const original = owner[name];
  owner[name] = function (...args) {
    const what = describe(...args);
    if (what) note(what);
    if (what && !what.startsWith('start ') && !allowed.includes(what.replace('connect ', '')))
      throw new Error(`The watch refused to ${what}.`);
    return original.apply(this, args);
  };
}

watch(net.Socket.prototype, 'connect', (first, host) => {
  const [options] = [first].flat();
  if (typeof options === 'object') return `connect ${options.path ?? `${options.host}:${options.port}`}`;
  return `connect ${Number.isNaN(Number(options)) ? options : `${host}:${options}`}`;
});
for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  for (const name of ['lookup', 'reverse', ...Object.keys(dns).filter((key) => key.startsWith('resolve'))])
    if (owner[name])
      watch(owner, name, (host) => (name === 'lookup' && net.isIP(host) ? '' : `look up ${host}`));
}
for (const name of ['send', 'connect']) watch(dgram.Socket.prototype, name, () => 'send a datagram');
watch(ChildProcess.prototype, 'spawn', ({ file }) => `start ${file}`);
require('node:module').syncBuiltinESMExports();
