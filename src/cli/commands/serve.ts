import type { Command } from 'commander';
import { pasteable } from '../../core/pasteable.ts';
import type { AddressOptions } from '../../server/address.ts';
import { publicUrlOption } from '../flags.ts';
import { launcherOf } from '../launcher.ts';
import { addOperationFlags, operationOptionsOf } from '../operation-flags.ts';
import { wholeNumber } from '../parse-values.ts';
import { interruptSignal } from '../perform.ts';
import { paint, print } from '../terminal.ts';
import { tuneForServing } from '../tune-engine.ts';

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .description('open the web app and its API, on this machine or for a team')
    .option('--port <n>', 'the port (default: 4747, or any free one)', wholeNumber(0, 65_535))
    .option(
      '--host <address>',
      'what to listen on (default: this machine only); needs accounts, and TLS or a proxy',
    )
    .option('--tls-cert <file>', 'the certificate and its chain, in PEM')
    .option('--tls-key <file>', 'its private key, in PEM')
    .option('--behind-proxy', 'declare that a proxy in front ends TLS')
    .addOption(publicUrlOption())
    .action(async () => {
      const { json, ...flags } = command.optsWithGlobals<
        AddressOptions & {
          config?: string;
          json?: true;
          port?: number;
        }
      >();
      const launcher = launcherOf(flags.config);
      const signal = interruptSignal();
      const { serve } = await import('../../server/serve.ts');
      await serve({
        ...flags,
        signal,
        launcher,
        token: process.env.COUNTERSIGN_TOKEN,
        onListening(listening) {
          tuneForServing();
          print(json ? JSON.stringify(listening) : pasteable(announcement(listening), launcher));
        },
        ...operationOptionsOf(command),
      });
    });
  addOperationFlags(command);
}

function announcement({ url, accounts }: { url: string; accounts: boolean }): string {
  const note = accounts
    ? 'People sign in, and programs send a token from `countersign token add`. Ctrl-C stops the server.'
    : 'The link gives access to patient data, so keep it to yourself. Ctrl-C stops the server.';
  return `Countersign is at ${paint('bold', url)}\n${paint('dim', note)}`;
}
