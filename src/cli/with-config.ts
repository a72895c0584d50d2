import { shellWord } from '../core/words.ts';

/** Gives each command that the text suggests this invocation's `--config`, so that it can be pasted. */
export function withConfig(text: string, config: string | undefined): string {
  if (config === undefined) return text;
  return text.replaceAll('`countersign ', () => `\`countersign --config ${shellWord(config)} `);
}
