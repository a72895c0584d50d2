import { generateKeyPairSync, hash, randomBytes, sign } from 'node:crypto';

type Asked = { challenge: string; origin?: string; rpId?: string; verified?: boolean };

const encoded = (bytes: Buffer) => bytes.toString('base64url');
const sha256 = (bytes: string | Buffer) => hash('sha256', bytes, 'buffer');

/** A P-256 authenticator in software, with the byte layouts of WebAuthn section 6. */
export function authenticator() {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const { x = '', y = '' } = publicKey.export({ format: 'jwk' });
  const hex = (text: string) => Buffer.from(text, 'hex');
  const cose = Buffer.concat([
    hex('a5010203262001215820'),
    Buffer.from(x, 'base64url'),
    hex('225820'),
    Buffer.from(y, 'base64url'),
  ]);
  const id = randomBytes(16);
  const dataOf = (rpId: string, flags: number) =>
    Buffer.concat([sha256(rpId), Buffer.from([flags, 0, 0, 0, 0])]);
  const clientData = (type: string, challenge: string, origin: string) =>
    Buffer.from(JSON.stringify({ type, challenge, origin }));
  return {
    create({ challenge, origin, rpId }: Record<'challenge' | 'origin' | 'rpId', string>, verified = true) {
      const data = Buffer.concat([
        dataOf(rpId, verified ? 0x45 : 0x41),
        Buffer.alloc(16),
        hex('0010'),
        id,
        cose,
      ]);
      // CBOR for { fmt: 'none', attStmt: {}, authData }.
      const head = hex('a363666d74646e6f6e656761747453746d74a068617574684461746158');
      return {
        id: encoded(id),
        clientDataJSON: encoded(clientData('webauthn.create', challenge, origin)),
        attestationObject: encoded(Buffer.concat([head, Buffer.from([data.length]), data])),
      };
    },
    get({ challenge, origin = 'http://localhost:4100', rpId = 'localhost', verified = true }: Asked) {
      const [data, client] = [
        dataOf(rpId, verified ? 0x05 : 0x01),
        clientData('webauthn.get', challenge, origin),
      ];
      const signature = sign('sha256', Buffer.concat([data, sha256(client)]), privateKey);
      return {
        type: 'passkey' as const,
        signature: encoded(signature),
        authenticatorData: encoded(data),
        clientDataJSON: encoded(client),
      };
    },
  };
}
