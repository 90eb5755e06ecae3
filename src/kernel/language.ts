import * as z from 'zod/mini';
import type { Kernel } from './client';

/** The language of SiYuan's interface, such as `zh-CN`. */
export async function readLanguage(kernel: Kernel): Promise<string> {
  const reply = z.object({ conf: z.object({ lang: z._default(z.string(), 'en') }) });
  return (await kernel.call('/api/system/getConf', {}, reply)).conf.lang;
}
