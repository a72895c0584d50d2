// What goes into git needs more care than what goes into the store, so this also looks for people's names.
import { isObject, type Json, mapTexts } from '../../core/json.ts';
import { isOrdinaryOpener, NO_NAME } from '../../core/possible-names.ts';
import type { Message } from '../../core/transcript.ts';
import { openPrivacy } from '../../monitor/privacy/open-privacy.ts';
import { isKept } from '../../monitor/privacy/redact-patterns.ts';
import { textsIn } from '../../review/patient-text-in.ts';
import type { Workspace } from '../../runs/workspace.ts';

export interface Material {
  messages: Message[];
  context?: Json;
  critique: string;
}

const WORD = String.raw`\p{Lu}(?:\p{Ll}|['’]\p{Lu}|-\p{Lu}|(?<=Ma?c)\p{Lu}){1,30}`;
const NAME = `(${WORD}(?: ${WORD}){0,2})`;
const KIN =
  'wife|husband|partner|son|daughter|mother|father|mum|mom|dad|sister|brother|friend|neighbou?r|grandson|granddaughter|carer|caregiver|nurse|doctor';
const HUMAN_VERB =
  'sa(?:id|ys)|told|tells|ask(?:ed|s)|th(?:inks|ought)|reckons|wants|rang|phoned|called|gave|forg(?:ot|ets)|t(?:ook|akes) (?:his|her|their|my)|reports';
const SAID_BY_ANYONE = [
  String.raw`\b(?:Dr|Mr|Mrs|Ms|Miss|Prof)\.? ${NAME}`,
  String.raw`\b(?:[Mm]y|[Yy]our|[Hh]is|[Hh]er) (?:${KIN}),? ${NAME}`,
  // One word after "I am" is as likely a faith or a nationality, on which the case may turn.
  String.raw`\b(?:I['’]m|I am|[Tt]his is) (${WORD}(?: ${WORD}){1,2})`,
  String.raw`\b[Cc]all me ${NAME}`,
].map((source) => new RegExp(source, 'gu'));
const GREETED = new RegExp(
  String.raw`\b(?:Hi|Hello|Hey|Dear|Thanks|Thank you|[Ss]orry|Good (?:morning|afternoon|evening)|Well done),? ${NAME}(?=[,.!?:]| [–—-]|$)`,
  'gmu',
);
/** Nothing leads up to a name that opens a sentence, so what follows has to show that it is a person's. */
const opening = (followedBy: string) => new RegExp(`(?<=^|[.!?:] |["“(])${NAME}(?=${followedBy})`, 'gmu');
const SUBJECT = opening(
  String.raw` (?:${HUMAN_VERB}|and (?:I|me))\b| (?:here|speaking)(?:[,.!]|$)|(?:,| is| was) (?:my|your|his|her) (?:${KIN})\b|, (?:aged? )?\d\d?[,.]`,
);
const ADDRESSED = opening(
  String.raw`, (?:I|you|your|please|thank|thanks|let|that|this|it|do|don|can|could)\b`,
);
/** In lower case, these are far more often words than names. */
const ALSO_WORDS =
  /^(?:will|may|mark|bill|rose|hope|pat|sue|grace|faith|joy|day|long|short|young|small|little|white|black|brown|green|cook|rice|walker|good|best|doctor|nurse|coach)$/;
/** It would link every case of one patient, to each other and to the store. */
const PSEUDONYM = /\b[0-9a-f]{32}\b/g;
const PERSON_FIELD = /^(?:patient|user|customer|member|person|profile)$/i;

/** Redacts as ingestion does, and replaces each name that it recognises wherever that name occurs. */
export async function withoutIdentifiers(
  { project, store }: Workspace,
  given: Material,
): Promise<Material & { names: string[] }> {
  const names = [...namesIn(given)].filter((name) => !isKept(name, project.config.privacy.keep));
  const anyName = `(?:${names.join('|')})`;
  const pattern = new RegExp(String.raw`(?<!\p{L})${anyName}(?: ${anyName}){0,2}(?!\p{L})`, 'giu');
  const unnamed = (text: string) =>
    names.length > 0 ? text.replace(pattern, (found) => (ALSO_WORDS.test(found) ? found : '[name]')) : text;
  const unlinked = (text: string) => text.replace(PSEUDONYM, '[identifier]');
  const redact = await openPrivacy(project, store);
  return redact((redactor) => {
    const clean = (text: string) => unlinked(redactor.text(unnamed(text)));
    const { messages, context, critique } = given;
    return {
      names,
      messages: messages.map(({ role, content, images }) => ({ role, content: clean(content), images })),
      context:
        context === undefined ? undefined : mapTexts(redactor.value(mapTexts(context, unnamed)), unlinked),
      critique: clean(critique),
    };
  });
}

function namesIn({ messages, context, critique }: Material): Set<string> {
  const found = (text: string, patterns: RegExp[]) =>
    patterns.flatMap((pattern) => [...text.matchAll(pattern)].map(([, name = '']) => name));
  const namesOf = (text: string, isReply = false) => [
    ...found(text, isReply ? [...SAID_BY_ANYONE, GREETED] : SAID_BY_ANYONE),
    ...found(text, isReply ? [SUBJECT, ADDRESSED] : [SUBJECT]).map((name) =>
      name.replace(/^\S+/, (first) => (isOrdinaryOpener(first) ? '' : first)),
    ),
  ];
  const whole = [
    ...messages.flatMap(({ role, content }) => namesOf(content, role === 'assistant')),
    ...[critique, ...textsIn(context)].flatMap((text) => namesOf(text)),
    ...namedPeople(context),
  ];
  return new Set(
    whole.flatMap((name) => name.match(new RegExp(WORD, 'gu')) ?? []).filter((word) => !NO_NAME.test(word)),
  );
}

/** Ingestion leaves a field called just `name`, which may be a product's. At the top of a context, it is a person's. */
function namedPeople(context: Json | undefined): string[] {
  if (!isObject(context)) return [];
  return Object.entries(context).flatMap(([field, value]) => {
    if (typeof value === 'string') return /^name$/i.test(field) ? value : [];
    return PERSON_FIELD.test(field) ? namedPeople(value) : [];
  });
}
