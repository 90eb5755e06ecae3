import { zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { version } from '../package.json';
import { marketplaceFaults, packageReadme, repositoryUrl } from './marketplace';

// `npm run package`: `dist/` as the marketplace wants it, in `package.zip`.

function remote(): string {
  try {
    return execFileSync('git', ['remote', 'get-url', 'origin'], { encoding: 'utf8', stdio: 'pipe' });
  } catch {
    return '';
  }
}

const names = readdirSync('dist', { recursive: true, encoding: 'utf8' }).filter((name) =>
  statSync(join('dist', name)).isFile(),
);
const files: Record<string, Uint8Array> = Object.fromEntries(
  names.map((name) => [name.replaceAll(sep, '/'), readFileSync(join('dist', name))]),
);
const manifest = { ...JSON.parse(readFileSync('plugin.json', 'utf8')), url: repositoryUrl(remote()) };
files['plugin.json'] = Buffer.from(JSON.stringify(manifest, undefined, 2));

const faults = marketplaceFaults(manifest, files);
if (manifest.version !== version)
  faults.push(`plugin.json has version ${manifest.version}, and package.json ${version}.`);
if (faults.length > 0) {
  console.error(`No package.zip was made:\n${faults.map((fault) => `- ${fault}`).join('\n')}`);
  process.exit(1);
}
for (const name of Object.values<string>(manifest.readme)) {
  const { text, pictures } = packageReadme(readFileSync(name, 'utf8'), manifest.url);
  files[name] = Buffer.from(text);
  for (const picture of pictures) files[picture] = readFileSync(picture);
}
writeFileSync('package.zip', zipSync(files, { level: 9 }));
console.log(`package.zip holds ${manifest.name} ${version}, from ${manifest.url}.`);
