import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { name } from '../plugin.json';
import type { Kernel } from '../src/kernel/client';

/** Copies the built plugin into a workspace, and gives its folder there. */
export function copyPlugin(workspace: string): string {
  if (!existsSync(join(workspace, 'conf/conf.json')))
    throw new Error(`${workspace} is not a SiYuan workspace: it has no conf/conf.json.`);
  const folder = join(workspace, 'data/plugins', name);
  cpSync('dist', folder, { recursive: true });
  return folder;
}

/** For throwaway workspaces only: it trusts the marketplace on the user's behalf. */
export async function enablePlugin(kernel: Kernel): Promise<void> {
  await kernel.send('/api/setting/setBazaar', { trust: true, petalDisabled: false });
  await kernel.send('/api/petal/setPetalEnabled', { packageName: name, enabled: true });
  await kernel.send('/api/system/dismissOnboarding');
  // Whoever asks first gets the release notes, and then no window shows them.
  await kernel.send('/api/system/getChangelog');
}
