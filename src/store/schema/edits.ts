import type { Encoded } from './sql-words.ts';

export interface EditTables {
  /** What people changed on a team's server that belongs in git. */
  edits: {
    id: string;
    /** The one that an accepted case was made from. */
    conversation: string | null;
    /** Its patient, from the time that the conversation expired. */
    subject: string | null;
    body: Encoded;
    created_at: string;
    created_by: string;
  };
}

export function editStatements(): string[] {
  return [
    `create table edits (id text primary key, conversation text, subject text, body text not null, created_at text not null,
        created_by text not null)`,
  ];
}
