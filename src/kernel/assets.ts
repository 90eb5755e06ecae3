import * as z from 'zod/mini';
import { type Kernel, tolerateRefusal } from './client';

const NO_SUCH_ASSET = 1;

const assetStatus = z.object({
  size: z.number(),
  updated: z.optional(z.number()),
  downloaded: z.optional(z.boolean()),
});

/**
 * What a link path such as `assets/a.png` leads to, in any assets folder or (`downloaded: false`) only in the cloud.
 * Nothing is downloaded. For a file that is nowhere, the kernel walks every notebook.
 */
export function statAsset(kernel: Kernel, path: string): Promise<z.infer<typeof assetStatus> | undefined> {
  return kernel.call('/api/asset/statAsset', { path }, assetStatus).catch(tolerateRefusal(NO_SUCH_ASSET));
}

/** Whether assets stay in the cloud until they are opened, which SiYuan can do from 3.8.3. */
export async function downloadsOnDemand(kernel: Kernel): Promise<boolean> {
  const sync = z.nullish(z.object({ assetDownloadMode: z.optional(z.number()) }));
  const { conf } = await kernel.call('/api/system/getConf', {}, z.object({ conf: z.object({ sync }) }));
  return Boolean(conf.sync?.assetDownloadMode);
}

/** Empty if SiYuan has stored none. It never runs OCR. */
export async function readOcrText(kernel: Kernel, path: string): Promise<string> {
  return (await kernel.call('/api/asset/getImageOCRText', { path }, z.object({ text: z.string() }))).text;
}

export function writeOcrText(kernel: Kernel, path: string, text: string): Promise<void> {
  return kernel.send('/api/asset/setImageOCRText', { path, text });
}
