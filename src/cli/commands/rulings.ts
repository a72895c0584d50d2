import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import type { Side } from '../../core/result.ts';
import { count } from '../../core/words.ts';
import { RUN, reasonOption } from '../flags.ts';
import { each, wholeNumber } from '../parse-values.ts';
import { perform } from '../perform.ts';
import { addSigningFlags, type SigningFlags, signingOf } from '../signing-flags.ts';

interface RulingFlags extends SigningFlags {
  suite?: string;
  criterion: string;
  reason: string;
}

interface OverruleFlags extends RulingFlags {
  case: string;
  pass?: true;
  fail?: true;
  sample?: number[];
  side?: Side;
}

export function addRulings(program: Command): void {
  const overrule = addRuling(program, 'overrule', 'record a person’s ruling on one verdict')
    .requiredOption('--case <id>', 'the case')
    .addOption(new Option('--pass', 'the reply passes').conflicts('fail'))
    .option('--fail', 'the reply fails')
    .option('--sample <n>', 'which reply, where they differ (repeatable)', each(wholeNumber(0, 1e6)))
    .addOption(
      new Option('--side <side>', 'whose reply (default: candidate)').choices(['candidate', 'baseline']),
    )
    .action((run: string, { pass, fail, sample, ...flags }: OverruleFlags) =>
      perform(
        overrule,
        async (invocation) => {
          if (!pass && !fail)
            throw new UsageError('The ruling is missing.', { remedy: 'Give --pass or --fail.' });
          const rulings = await import('../../gate/rulings.ts');
          return {
            overrulings: await rulings.overrule({
              ...flags,
              ...invocation,
              signing: signingOf(flags, invocation),
              run,
              samples: sample,
              outcome: pass ? 'pass' : 'fail',
            }),
          };
        },
        ({ overrulings }) => recorded(count(overrulings.length, 'ruling'), run),
      ),
    );

  const waive = addRuling(program, 'waive', 'accept that named cases got worse under one criterion')
    .requiredOption('--case <id>', 'a lost case (repeatable)', each(String))
    .option('--until <day>', 'the last day on which it holds, as YYYY-MM-DD (default: in 30 days)')
    .action((run: string, flags: RulingFlags & { case: string[]; until?: string }) =>
      perform(
        waive,
        async (invocation) => {
          const rulings = await import('../../gate/rulings.ts');
          const signing = signingOf(flags, invocation);
          return {
            waivers: await rulings.waive({ ...flags, ...invocation, signing, run, cases: flags.case }),
          };
        },
        ({ waivers }) => recorded(`${count(waivers.length, 'waiver')}, until ${waivers[0]?.expires},`, run),
      ),
    );
}

function addRuling(program: Command, name: string, description: string): Command {
  const command = program
    .command(name)
    .description(description)
    .argument('<run>', RUN)
    .requiredOption('--criterion <name>', 'the criterion')
    .addOption(reasonOption('why').makeOptionMandatory())
    .option('--suite <name>', 'the case’s suite, where several have its id');
  return addSigningFlags(command, 'the signer, where the criterion is signed');
}

function recorded(what: string, run: string): string {
  return `Recorded ${what} in countersign.lock. Commit it, and decide again with \`countersign gate --from ${run}\`.`;
}
