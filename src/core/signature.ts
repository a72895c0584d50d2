/** Who signed. */
export interface Signatory {
  id: string;
  name: string;
  role: string;
  /** Their number with a professional body, where they gave one. */
  registration: string | null;
}

/** The signature under which a rubric gated. */
export interface SignatureNote {
  rubric: string;
  /** Of its statement in the lock. */
  hash: string;
  by: Signatory;
  /** An ISO time. */
  at: string;
  /** The last day, as YYYY-MM-DD, on which a gate can pass under it. */
  expires: string | null;
}

export const USUAL_MEANING =
  'I approve these criteria, with their judges and cases, as conditions of release.';

/** Ends the name of a criterion's unsigned wording, which runs beside the signed one. */
export const EDITED = ' (edited)';

export function signatoryText({ name, role, registration }: Omit<Signatory, 'id'>): string {
  return `${name} (${role}, ${registration ?? 'no registration number'})`;
}

export function signatureText({ rubric, by, at, expires }: SignatureNote): string {
  const until = expires ? `, until ${expires}` : '';
  return `Rubric "${rubric}" gates as signed by ${signatoryText(by)} on ${at.slice(0, 10)}${until}.`;
}

/** The role that it takes to add a signer in `role`: that same one, unless none of the present signers holds it. */
export function vouchingRole(present: Signatory[], role: string): string | undefined {
  return present.some((signer) => holdsRole(signer, role)) ? role : undefined;
}

export function holdsRole({ role }: { role: string }, signoff: string): boolean {
  return role.trim().toLowerCase() === signoff.trim().toLowerCase();
}
