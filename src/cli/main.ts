import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import packedServer from 'virtual:mcp-server';
import { GLOBAL_OPTIONS } from './arguments';
import { runCli } from './run';

/** The server is a program of its own, kept packed, since merely parsing the SDK would slow every other command. */
async function runServer(): Promise<void> {
  const [{ compileFunction }, { inflateSync }] = await Promise.all([import('node:vm'), import('node:zlib')]);
  const source = inflateSync(Buffer.from(packedServer, 'base64')).toString();
  compileFunction(source, ['require'], { filename: 'archivist-mcp.cjs' }).call(
    undefined,
    createRequire(process.execPath),
  );
}

async function runCommand(argv: readonly string[]): Promise<void> {
  // The first Ctrl+C stops work that has not begun to write, and lets a write end cleanly. The second ends the process.
  const interruption = new AbortController();
  process.once('SIGINT', () => interruption.abort());
  // A reader such as `head` may leave before the end.
  process.stdout.on('error', () => process.exit());

  const { code, stdout, stderr } = await runCli(argv, process.env, interruption.signal);
  if (stdout !== undefined) process.stdout.write(`${stdout}\n`);
  if (stderr !== undefined) process.stderr.write(`${stderr}\n`);
  process.exitCode = code;
}

// Left alone, V8 lets garbage grow to several times what a scan of a large workspace holds.
setFlagsFromString('--heap-growing-percent=20');

const [command] = parseArgs({ options: GLOBAL_OPTIONS, strict: false }).positionals;
void (command?.toLowerCase() === 'mcp' ? runServer() : runCommand(process.argv.slice(2)));
