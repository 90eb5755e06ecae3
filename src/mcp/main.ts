import { createRequire } from 'node:module';
import { invalidArguments } from '../actions/schema';
import { parseCommandLine } from '../cli/arguments';
import { MCP_HELP } from '../cli/help';
import { connect } from '../cli/run';
import { toArchivistError } from '../common/errors';
import { nodeFiles } from '../local/node';
import { serve } from './server';

// `archivist mcp`. Once the server runs, stdout belongs to the protocol.

function start(argv: readonly string[]): void {
  const { words, options, unknown } = parseCommandLine(argv, []);
  if (options.help) return console.log(MCP_HELP);
  const [stray] = [...unknown, ...words.slice(1)];
  if (stray) throw invalidArguments(`Did not expect "${stray}". See: archivist mcp --help`);
  const local = nodeFiles(createRequire(process.execPath));
  const server = serve({ kernel: connect(options, process.env), caller: 'agent', local });
  // Closing cancels what has not begun to write, and lets a write end cleanly.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
}

try {
  start(process.argv.slice(2));
} catch (cause) {
  const { type, message } = toArchivistError(cause);
  console.error(`${type}: ${message}`);
  process.exitCode = 2;
}
