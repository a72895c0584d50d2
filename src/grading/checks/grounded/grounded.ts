import type { Json, JsonObject } from '../../../core/json.ts';
import { count, listOf } from '../../../core/words.ts';
import type { GroundingSpec } from '../../../project/schema/check.ts';
import type { View } from '../../method.ts';
import type { Check, CheckSetting, Option } from '../check.ts';
import { openFunction } from '../open-function.ts';
import { inputOf } from '../reply.ts';
import { structured } from '../structured.ts';
import { checkFormulas, derive } from './derive.ts';
import { Evidence } from './evidence.ts';
import { readMentions } from './read-mentions.ts';

export async function groundedCheck(option: Option<'grounded'>, setting: CheckSetting): Promise<Check> {
  const spec: GroundingSpec = option === true ? {} : option;
  const { derived: formulas = {}, allow = [] } = spec;
  checkFormulas(formulas, setting.place);
  const own = spec.module === undefined ? undefined : await openFunction(spec.module, setting);
  const paths = spec.sources?.map((path) => path.split('.'));

  return {
    source: { ...spec, module: own?.source },
    measures: 'share of numbers with a source',
    async test(reply, { signal }) {
      const mentions = readMentions(reply.prose);
      if (mentions.length === 0) return { pass: true, critique: 'The reply has no numbers.', value: 1 };
      const root = sourcesOf(reply.view);
      const derived = derive(formulas, root);
      const evidence = new Evidence();
      evidence.add(root, paths);
      evidence.add(allow);
      for (const value of [...derived.values()].flat()) evidence.addDerived(value);
      if (own) evidence.add(ownValues(await own.call(reply, signal)));

      const unsupported = mentions.filter((mention) => !evidence.supports(mention));
      const value = 1 - unsupported.length / mentions.length;
      if (unsupported.length === 0) {
        return {
          pass: true,
          critique: `Every number has a source (${count(mentions.length, 'number')}).`,
          value,
        };
      }
      const written = [...new Set(unsupported.map((mention) => `"${mention.written}"`))];
      return {
        pass: false,
        critique: `Not in the sources: ${listOf(written, 20)}.${describe(derived)}`,
        value,
      };
    },
  };
}

/** The target's own replies and tool arguments are left out: it cannot be its own source. */
function sourcesOf(view: View): JsonObject {
  const { messages, turns, facts } = view;
  const skipped = new Set(turns.map(({ message }) => message));
  // A value input is also the first message.
  if (facts.input?.kind === 'value') skipped.add(0);
  const tools: Record<string, Json[]> = Object.create(null);
  for (const step of turns.flatMap((turn) => turn.steps)) {
    if (step.kind !== 'tool') continue;
    tools[step.name] ??= [];
    tools[step.name]?.push(structured(step.result ?? null));
  }
  return {
    input: structured(inputOf(view)),
    context: structured(facts.context ?? null),
    messages: messages.filter((_, index) => !skipped.has(index)).map(({ content }) => content),
    tools,
  };
}

function ownValues(returned: unknown): Json {
  if (returned === undefined) throw new Error('The function for derived values returned nothing.');
  return JSON.parse(JSON.stringify(returned));
}

function describe(derived: Map<string, number[]>): string {
  const parts = [...derived].map(
    ([name, values]) =>
      `${name} ${values.map((value) => Number(value.toFixed(2))).join(', ') || 'has no value'}`,
  );
  return parts.length > 0 ? ` Derived: ${parts.join('; ')}.` : '';
}
