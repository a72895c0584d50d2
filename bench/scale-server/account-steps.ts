import { authenticator } from '../authenticator.ts';
import { perform } from '../scale/play-day.ts';
import { numbered } from '../scale/project.ts';
import { ask, got, items, nth, ROUNDS, request, route, type Scene, send, signedIn } from './client.ts';
import { CALLER, SIGNER } from './seed-team.ts';

const rpId = 'localhost';
const newcomer = { name: CALLER, role: 'clinician' };
const signingDevice = authenticator();
const devices = numbered(ROUNDS, authenticator);
const colleague = (round: number) => `Colleague ${round}`;

async function enrolment(scene: Scene, device: typeof signingDevice) {
  const { challenge } = await ask(scene, 'beginEnrolment', newcomer);
  const { origin } = scene;
  return { ...newcomer, origin, passkey: device.create({ challenge, origin, rpId }) };
}

/** The first signer vouches for the caller's passkey. */
async function admitCaller(scene: Scene): Promise<void> {
  const { id } = await ask(scene, 'enrol', await enrolment(scene, signingDevice));
  const key = /--public-key=\S+/.exec(nth((await ask(scene, 'signingDesk', {})).applicants).command);
  await perform(scene, { run: `signer add ${id} --name ${CALLER} --role clinician ${key} ${SIGNER}` });
}

async function signature(scene: Scene, round: number) {
  const { binding } = await ask(scene, 'rubric', { rubric: 'wording' });
  const version = 'version' in binding ? binding.version : '';
  const signer = CALLER.toLowerCase();
  return {
    act: { type: 'signature' as const, signer, rubric: 'wording', version, meaning: `Approval ${round}` },
  };
}

const SIGNING = [
  route('beginEnrolment', 'grows', newcomer, ({ challenge }) => challenge),
  route(
    'enrol',
    'grows',
    (scene, round) => enrolment(scene, nth(devices, round)),
    ({ id }) => id,
  ),
  route('signingDesk', 'grows', {}, ({ applicants }) => applicants),
  route('dropApplicant', 'flat', (scene, round) => ({
    publicKey: nth(got(scene, 'signingDesk').applicants, round).publicKey,
  })),
  route(
    'prepareAct',
    'grows',
    async (scene, round) => {
      if (round === 0) await admitCaller(scene);
      return signature(scene, round);
    },
    ({ sealed }) => sealed,
  ),
  route(
    'recordAct',
    'grows',
    async (scene, round) => {
      const { sealed, challenge } = await ask(scene, 'prepareAct', await signature(scene, round));
      return { sealed, proof: signingDevice.get({ challenge, origin: scene.origin }) };
    },
    ({ hash }) => hash,
  ),
  route('edits', 'grows', { known: [] }, ({ edits }) => edits),
];

const PEOPLE = [
  route('me', 'flat', {}, ({ may }) => may),
  route('people', 'grows', {}, items),
  route('queueReviewers', 'grows', { queue: 'panel' }, items),
  route('assignQueue', 'flat', (_, round) => ({ queue: 'panel', person: colleague(round), assigned: true })),
  route('setRoles', 'flat', (_, round) => ({ person: colleague(round), roles: ['engineer' as const] })),
  route('signOutPerson', 'flat', (_, round) => ({ person: colleague(round) })),
  route('removePerson', 'flat', (_, round) => ({ person: colleague(round) })),
  route('tokens', 'grows', {}, items),
  route(
    'createToken',
    'flat',
    (_, round) => ({ name: `new-${round}`, scope: 'ci' as const }),
    ({ secret }) => secret,
  ),
  route('revokeToken', 'flat', (_, round) => ({ token: `new-${round}` })),
  route(
    'invitePerson',
    'flat',
    (_, round) => ({ name: `Newcomer ${round}`, roles: ['auditor' as const] }),
    ({ path }) => path,
  ),
];

const invitation = (scene: Scene, round: number) => ({
  body: { invitation: got(scene, 'invitePerson', round).path.replace('/join#', '') },
});
const CHALLENGE = 'POST /auth/passkey/challenge';
const isDone = (answer: object) => Object.keys(answer).length === 0;

const SIGN_IN = [
  request('GET /auth/method', 'flat', {}, ({ method }: { method: string }) => method === 'passkey'),
  request('POST /auth/invitation', 'flat', invitation, ({ name }: { name: string }) => name),
  request(CHALLENGE, 'flat', invitation, ({ challenge }: { challenge: string }) => challenge),
  request(
    'POST /auth/passkey/join',
    'flat',
    async (scene, round) => {
      const { challenge } = await send(scene, CHALLENGE, invitation(scene, round));
      const passkey = nth(devices, round).create({ challenge, origin: scene.origin, rpId });
      return { body: { challenge, passkey } };
    },
    isDone,
  ),
  request(
    'POST /auth/passkey',
    'flat',
    async (scene, round) => {
      const { challenge } = await send(scene, CHALLENGE, { body: {} });
      const [device, asked] = [nth(devices, round), { challenge, origin: scene.origin, rpId }];
      return { body: { challenge, passkey: { id: device.create(asked).id, ...device.get(asked) } } };
    },
    isDone,
  ),
];

export const ACCOUNT_STEPS = [...SIGNING, ...PEOPLE, ...SIGN_IN];

/** It ends the caller's session. */
export const SIGN_OUT = request(
  'POST /auth/sign-out',
  'flat',
  (scene) => ({ headers: signedIn(scene, 'clinician'), body: {} }),
  isDone,
);
