import { Link } from '@tanstack/react-router';
import { useMe } from '../accounts/use-me.ts';
import { Command } from '../ui/command.tsx';
import { Notice } from '../ui/notice.tsx';

export function ConnectNotice() {
  // An exporter may take `localhost` for IPv6, which the machine may lack.
  const origin = window.location.origin.replace('http://localhost', 'http://127.0.0.1');
  const { person, may } = useMe();
  return (
    <Notice title="No conversation has arrived yet">
      {person ? (
        <p>
          {may('createToken') ? (
            <>
              Under{' '}
              <Link to="/people" className="link">
                People
              </Link>
              , make
            </>
          ) : (
            'Ask an admin for'
          )}{' '}
          a token with the scope <code className="inline">ingest</code>, and give it to your application as{' '}
          <code className="inline">COUNTERSIGN_TOKEN</code>.
        </p>
      ) : (
        <p>
          Start this server with <code className="inline">COUNTERSIGN_TOKEN</code> set, and give your
          application the same token.
        </p>
      )}
      <p>With OpenTelemetry:</p>
      <Command>{`export OTEL_EXPORTER_OTLP_ENDPOINT=${origin} OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf OTEL_EXPORTER_OTLP_HEADERS="Authorization=Bearer%20$COUNTERSIGN_TOKEN"`}</Command>
      <p>With LangGraph, LangChain or the LangSmith SDK:</p>
      <Command>{`export LANGSMITH_TRACING=true LANGSMITH_ENDPOINT=${origin} LANGSMITH_API_KEY=$COUNTERSIGN_TOKEN`}</Command>
      <p>Or add a file of logged conversations:</p>
      <Command>countersign import conversations.csv</Command>
    </Notice>
  );
}
