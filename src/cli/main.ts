import { runCli } from './run';

// The first Ctrl+C stops work that has not begun to write, and lets a write end cleanly. The second ends the process.
const interruption = new AbortController();
process.once('SIGINT', () => interruption.abort());
// A reader such as `head` may leave before the end.
process.stdout.on('error', () => process.exit());

void runCli(process.argv.slice(2), process.env, interruption.signal).then(({ code, stdout, stderr }) => {
  if (stdout !== undefined) process.stdout.write(`${stdout}\n`);
  if (stderr !== undefined) process.stderr.write(`${stderr}\n`);
  process.exitCode = code;
});
