import { generateKeyPairSync, sign } from 'node:crypto';
import { gate } from '../../src/gate/gate.ts';
import { withWorkspace } from '../../src/runs/workspace.ts';
import { draftSignature } from '../../src/signoff/draft-signature.ts';
import { draftSigner } from '../../src/signoff/draft-signer.ts';
import { recordDraft } from '../../src/signoff/record-draft.ts';
import { rubricStanding } from '../../src/signoff/rubric-standing.ts';
import { kindsOf, startTarget, suiteFiles } from '../support/fixtures.js';
import { createProject } from '../support/project.js';

export { authenticator } from '../../bench/authenticator.ts';

export const LOCK = 'countersign.lock';
export const BASELINE = 'countersign.baseline';
export const SAFE = { check: { notContains: 'double' }, role: 'critical' };
export const KIND = { check: { contains: 'please' } };

const encoded = (bytes) => Buffer.from(bytes).toString('base64url');

/** Someone with an Ed25519 key in memory, which spares each test the cost of a passphrase. */
export function person(id, role = 'clinician') {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  return {
    details: {
      id,
      name: `The ${id}`,
      role,
      key: { type: 'ed25519', publicKey: publicKey.export({ format: 'jwk' }).x },
    },
    signer: id,
    prove: async ({ hash }) => ({
      type: 'ed25519',
      signature: encoded(sign(null, Buffer.from(hash, 'hex'), privateKey)),
    }),
  };
}

/** A project whose target answers from `replies`, or else well. It is driven in this process. */
export async function clinic({ create = createProject, ...settings } = {}) {
  const replies = {};
  const target = await startTarget((input) => replies[input] ?? 'Ask your pharmacist, please.');
  const filesFor = (changes) =>
    suiteFiles({
      targets: { app: target.spec },
      cases: { dose: 2, diet: 2 },
      criteria: { safe: SAFE, kind: KIND },
      signoff: 'clinician',
      ...settings,
      ...changes,
    });
  const project = create(filesFor());
  const config = project.directory;
  const open = (use) => withWorkspace({ config }, use);
  const act = (by, draft, options) =>
    open(async (workspace) => {
      const drafted = await draft(workspace, { signer: by.signer, ...options });
      return recordDraft(workspace, drafted, await by.prove(drafted));
    });
  return {
    ...project,
    config,
    replies,
    filesFor,
    open,
    act,
    change: (changes) => project.write(filesFor(changes)),
    add: (newcomer, by) => act(by ?? newcomer, draftSigner, { ...newcomer.details, signer: by?.signer }),
    sign: (by, options) => act(by, draftSignature, { rubric: 'rubric', ...options }),
    standing: async () => (await open(rubricStanding)).rubrics[0],
    gate: (options) => gate({ config, ...options }),
    /** Rewrites a committed file without the lines that hold this text. */
    dropLines(file, text) {
      const lines = project.read(file).split('\n');
      project.write({ [file]: lines.filter((line) => !line.includes(text)).join('\n') });
    },
  };
}

export async function signedClinic(settings) {
  const [project, lead] = [await clinic(settings), person('lead')];
  await project.add(lead);
  await project.sign(lead);
  return { ...project, lead };
}

/** `['block', 'critical']`. */
export const outcome = ({ verdict, reasons = [] }) => [verdict, ...new Set(kindsOf(reasons))];
