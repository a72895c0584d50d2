import {
  type PublicKeyCredentialRequestOptionsJSON,
  startAuthentication,
  startRegistration,
} from '@simplewebauthn/browser';
import type { Input } from '../../../src/server/api/types.ts';
import type { PasskeyPrompt } from '../../../src/signoff/sign-remotely.ts';
import { post } from '../data/server-source.ts';
import { source } from '../data/source.ts';

/** Ed25519, ES256 and RS256, by their COSE numbers. */
const ALGORITHMS = [-8, -7, -257];

/** Makes a passkey, and leaves its public half with the server for a signer to add. */
export async function enrolPasskey(details: Input<'beginEnrolment'>): Promise<void> {
  const { person, challenge } = await post('beginEnrolment', details);
  const { name: project } = await source.get('project', {});
  const user = { name: `${person.id} (${project})`, displayName: person.name };
  const passkey = await makePasskey(challenge, user, 'preferred');
  await post('enrol', { ...details, origin: location.origin, passkey });
}

export async function makePasskey(
  challenge: string,
  user: { name: string; displayName: string },
  residentKey: 'preferred' | 'required',
) {
  const { id, response } = await startRegistration({
    optionsJSON: {
      challenge,
      rp: { name: 'Countersign' },
      // Projects share localhost, and a second passkey for the same user id would replace the first.
      user: { ...user, id: crypto.randomUUID().replaceAll('-', '') },
      pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: 'public-key', alg })),
      authenticatorSelection: { residentKey, userVerification: 'required' },
    },
  }).catch(explain);
  const { clientDataJSON, attestationObject } = response;
  return { id, clientDataJSON, attestationObject };
}

export async function signWithPasskey({ challenge, rpId, credential, sealed }: PasskeyPrompt): Promise<void> {
  const allowCredentials = [{ type: 'public-key' as const, id: credential }];
  const { id: _, ...assertion } = await askPasskey({ challenge, rpId, allowCredentials });
  await post('recordAct', { sealed, proof: { type: 'passkey', ...assertion } });
}

export async function askPasskey(request: PublicKeyCredentialRequestOptionsJSON) {
  const optionsJSON = { ...request, userVerification: 'required' as const };
  const { id, response } = await startAuthentication({ optionsJSON }).catch(explain);
  const { signature, authenticatorData, clientDataJSON } = response;
  return { id, signature, authenticatorData, clientDataJSON };
}

/** For privacy, a browser gives one error for a cancelled prompt and for a passkey that is not there. */
function explain(error: Error): never {
  if (error.name !== 'NotAllowedError') throw error;
  throw new Error(
    'The passkey was not used, so nothing was recorded. Try again on the device that holds it, and unlock it with your fingerprint, face or PIN.',
  );
}
