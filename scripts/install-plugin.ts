import { resolve } from 'node:path';
import { copyPlugin } from '../demo/install';

const [workspace] = process.argv.slice(2);
try {
  if (!workspace) throw new Error('Usage: npm run install-plugin -- <workspace folder>');
  const folder = copyPlugin(resolve(process.env.INIT_CWD ?? '.', workspace));
  console.log(
    `Installed in ${folder}. Restart SiYuan, then switch Archivist on under Settings > Marketplace > Downloaded.`,
  );
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
