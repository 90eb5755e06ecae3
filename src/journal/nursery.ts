import * as z from 'zod/mini';
import type { Kernel } from '../kernel/client';
import { listFolder } from '../kernel/files';
import { documentIdAt } from '../kernel/paths';

/** A folder in which the kernel is to create a document of its own naming, and the documents that were there before. */
export const nursery = z.object({ folder: z.string(), present: z.array(z.string()) });

export type Nursery = z.infer<typeof nursery>;

async function listDocuments(kernel: Kernel, folder: string): Promise<string[]> {
  return (await listFolder(kernel, folder)).flatMap(({ name }) => documentIdAt(`${folder}/${name}`) ?? []);
}

export async function surveyNursery(kernel: Kernel, folder: string): Promise<Nursery> {
  return { folder, present: await listDocuments(kernel, folder) };
}

/** The paths of the documents that have appeared since. With the kernel's answer lost, nothing else names them. */
export async function findNewborn(kernel: Kernel, surveyed: Nursery | undefined): Promise<string[]> {
  if (!surveyed) return [];
  const present = new Set(surveyed.present);
  const ids = await listDocuments(kernel, surveyed.folder);
  return ids.filter((id) => !present.has(id)).map((id) => `${surveyed.folder}/${id}.sy`);
}
