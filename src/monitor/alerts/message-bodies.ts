import { type Alert, alertText } from '../../core/alert.ts';
import { groupBy } from '../../core/collections.ts';
import { count } from '../../core/words.ts';
import type { AlertMessage } from '../../store/alert-deliveries.ts';

/** These keep a message small, however many alerts it stands for. */
const MOST_LISTED = 25;
const MOST_LINES = 20;

const listLink = (base: string) => `${base}/production/alerts`;

function linkTo(base: string, alerts: Alert[]): string {
  const conversation = alerts.length === 1 && alerts[0]?.conversation;
  return conversation
    ? `${base}/production/conversations/${encodeURIComponent(conversation)}`
    : listLink(base);
}

/** Alerts that say the same thing share a line. The rarest come first, so that a storm hides nothing new. */
function linesOf(alerts: Alert[], base: string): { text: string; url: string }[] {
  const groups = [...groupBy(alerts, (alert) => alertText(alert))].sort(
    ([, a], [, b]) => a.length - b.length,
  );
  const lines = groups.slice(0, MOST_LINES).map(([text, group]) => ({
    text: group.length > 1 ? `${text} (${count(group.length, 'time')})` : text,
    url: linkTo(base, group),
  }));
  const others = groups.slice(MOST_LINES).flatMap(([, group]) => group).length;
  return others > 0
    ? [...lines, { text: `And ${count(others, 'more alert')}.`, url: listLink(base) }]
    : lines;
}

export function webhookBody({ alerts }: AlertMessage, base: string): string {
  return JSON.stringify({
    type: 'alerts.raised',
    timestamp: alerts[0]?.raisedAt,
    data: {
      version: 1,
      text: linesOf(alerts, base)
        .map(({ text }) => text)
        .join('\n'),
      url: linkTo(base, alerts),
      total: alerts.length,
      alerts: alerts.slice(0, MOST_LISTED).map((alert) => {
        const { id, cause, source, conversation, raisedAt } = alert;
        return { id, ...cause, source, conversation, raisedAt, url: linkTo(base, [alert]) };
      }),
    },
  });
}

export function slackBody({ alerts }: AlertMessage, base: string): string {
  const lines = linesOf(alerts, base).map(({ text, url }) => `${forSlack(text)} <${forSlack(url)}|Open>`);
  return JSON.stringify({ text: lines.join('\n'), unfurl_links: false, unfurl_media: false });
}

/** These three are how a Slack message mentions people and makes links. */
function forSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
