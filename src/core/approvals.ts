interface Approval {
  suite: string;
  case: string;
  caseHash: string;
  criterion: string;
  criterionHash: string;
  reason: string;
  by: string;
  /** An ISO time. */
  at: string;
}

/** A person's ruling on one verdict. It holds for that very transcript, in any run. The latest one counts. */
export interface Overruling extends Approval {
  /** From `transcriptDigest`. */
  transcript: string;
  outcome: 'pass' | 'fail';
}

/** Accepts that one case got worse under one criterion. It excuses no critical failure, floor or `mustPass` case. */
export interface Waiver extends Approval {
  /** The last day, as YYYY-MM-DD, on which it holds. */
  expires: string;
}

export interface Approvals {
  overrulings: Overruling[];
  waivers: Waiver[];
}
