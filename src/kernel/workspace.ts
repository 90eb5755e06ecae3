import * as z from 'zod/mini';
import type { Kernel } from './client';
import { explainReadOnly } from './system';

const workspaceInfo = z.object({ workspaceDir: z.string(), siyuanVer: z.string() });

const workspaces = new WeakMap<Kernel, z.infer<typeof workspaceInfo>>();

async function describeWorkspace(kernel: Kernel): Promise<z.infer<typeof workspaceInfo>> {
  const info =
    workspaces.get(kernel) ??
    (await kernel
      .call('/api/system/getWorkspaceInfo', {}, workspaceInfo)
      .catch((error: unknown) => explainReadOnly(kernel, error)));
  workspaces.set(kernel, info);
  return info;
}

export async function isVersion37(kernel: Kernel): Promise<boolean> {
  return (await describeWorkspace(kernel)).siyuanVer.startsWith('3.7.');
}

/** A workspace path as the kernel's machine spells it. */
export async function absolutePath(kernel: Kernel, path: string): Promise<string> {
  const { workspaceDir } = await describeWorkspace(kernel);
  const joined = `${workspaceDir.replace(/[\\/]$/, '')}/${path}`;
  return workspaceDir.startsWith('/') ? joined : joined.replaceAll('/', '\\');
}
