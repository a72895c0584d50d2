import type { Label } from '../../core/label.ts';
import type { Encoded, SqlWords } from './sql-words.ts';

interface Authored {
  created_at: string;
  created_by: string;
}

export interface ReviewTables {
  items: Authored & {
    item: string;
    scenario: string;
    subject: string | null;
    /** The production conversation that it copies. */
    conversation: string | null;
    origin: Encoded;
    body: Encoded;
  };
  item_media: { item: string; hash: string };
  item_draws: { criterion: string; item: string; draw: Encoded };
  /** One spelling for each name, so that nobody fills two seats of a panel by typing it another way. */
  reviewers: { folded: string; name: string };
  /** Appended. `revision` counts from 1 for each reviewer and stage. */
  labels: Authored &
    Omit<Label, 'at' | 'critique'> & {
      revision: number;
      critique: Encoded;
      /** Of the hash in the audit trail, which says nothing once this row is erased. */
      salt: string;
    };
  /**
   * Who has been shown a judge's verdict, and so can no longer label that item blind. `item` may also be a
   * conversation, whose later copies inherit the row.
   */
  reveals: { item: string; criterion: string; reviewer: string; created_at: string };
  queues: Authored & { id: string; name: string; criteria: Encoded; reviewers_per_item: number };
  queue_items: Authored & { queue: string; item: string; priority: number; place: number };
  /** One criterion that applies to one item, with the verdict that is held back. */
  queue_tasks: { queue: string; item: string; criterion: string; question: string; verdict: Encoded | null };
  /** An item that a reviewer has open, or has put aside. */
  queue_visits: {
    queue: string;
    item: string;
    reviewer: string;
    state: 'held' | 'skipped';
    created_at: string;
  };
}

export function reviewStatements({ clustered }: SqlWords): string[] {
  const authored = 'created_at text not null, created_by text not null';
  return [
    `create table items (item text primary key, scenario text not null, subject text, conversation text,
      origin text not null, ${authored}, body text not null)`,
    'create index items_by_subject on items (subject)',
    'create index items_by_conversation on items (conversation)',
    'create table item_media (item text not null, hash text not null, primary key (item, hash))',
    `create table item_draws (criterion text not null, item text not null, draw text not null,
      primary key (criterion, item, draw)) ${clustered}`,
    'create table reviewers (folded text primary key, name text not null)',
    `create table labels (item text not null, criterion text not null, question text not null,
      stage text not null, reviewer text not null, revision integer not null, outcome text not null,
      critique text not null, salt text not null, ${authored},
      primary key (item, criterion, question, stage, reviewer, revision))`,
    'create index labels_by_criterion on labels (criterion)',
    `create table reveals (item text not null, criterion text not null, reviewer text not null,
      created_at text not null, primary key (item, criterion, reviewer)) ${clustered}`,
    `create table queues (id text primary key, name text not null unique, criteria text not null,
      reviewers_per_item integer not null, ${authored})`,
    `create table queue_items (queue text not null, item text not null, priority integer not null,
      place double precision not null, ${authored}, primary key (queue, item)) ${clustered}`,
    'create index queue_items_in_order on queue_items (queue, priority desc, place)',
    `create table queue_tasks (queue text not null, item text not null, criterion text not null,
      question text not null, verdict text, primary key (queue, item, criterion, question))`,
    'create index queue_tasks_by_question on queue_tasks (criterion, question)',
    `create table queue_visits (queue text not null, item text not null, reviewer text not null,
      state text not null, created_at text not null, primary key (queue, item, reviewer)) ${clustered}`,
  ];
}
