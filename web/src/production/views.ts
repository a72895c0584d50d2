import { oneOf, type Query, text, whole } from '../data/views.ts';

export const PERIODS = [1, 7, 30, 90, 365];

export interface OverviewView {
  days?: number;
  source?: string;
  /** The criterion and the segment of the breakdown. */
  criterion?: string;
  by?: string;
}

export function overviewView(query: Query): OverviewView {
  return {
    days: oneOf(whole(query.days), ...PERIODS),
    source: text(query.source),
    criterion: text(query.criterion),
    by: text(query.by)?.trim() || undefined,
  };
}

export interface ConversationsView {
  search?: string;
  source?: string;
  subject?: string;
  version?: string;
  tag?: string;
  criterion?: string;
  outcome?: 'fail' | 'error';
  feedback?: 'any' | 'low';
  page?: number;
}

export function conversationsView(query: Query): ConversationsView {
  return {
    search: text(query.search),
    source: text(query.source),
    subject: text(query.subject),
    version: text(query.version),
    tag: text(query.tag),
    criterion: text(query.criterion),
    outcome: oneOf(query.outcome, 'fail', 'error'),
    feedback: oneOf(query.feedback, 'any', 'low'),
    page: whole(query.page) || undefined,
  };
}

/** `list` is the query of the list that led here, which "back" follows. */
export const conversationView = (query: Query): { list?: string } => ({ list: text(query.list) });

export interface AlertsView {
  state?: 'open' | 'acknowledged';
  page?: number;
}

export function alertsView(query: Query): AlertsView {
  return { state: oneOf(query.state, 'open', 'acknowledged'), page: whole(query.page) || undefined };
}

/** What the overview's panels count. `period` is its first and last day. */
export interface Scope {
  days: number;
  source?: string;
  period: [string, string];
}
