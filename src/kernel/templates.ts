import { decodeHTML } from 'entities/decode';
import * as z from 'zod/mini';
import { type Bytes, randomHex, toBytes } from '../common/bytes';
import { ArchivistError, tolerate } from '../common/errors';
import { type Kernel, Refusal, tolerateRefusal } from './client';
import { indexedIds } from './documents';
import { readFile, removeFile, TEMP_FOLDER, writeFile } from './files';
import { explainReadOnly } from './system';
import { absolutePath, isVersion37 } from './workspace';

export const TEMPLATES = 'data/templates';

const searchReply = z.object({
  templates: z.nullable(z.array(z.object({ path: z.string(), relativePath: z.string() }))),
});

/** Go's own words, inside a sentence in the user's language: `template: :3:15: executing "" at …`. */
const ENGINE_ERROR = /template: [^:]*:(\d+):(?:\d+:)? (?:executing "[^"]*" )?(.*)/s;

/** The block whose title and attributes a template gets, and whether databases are only sketched or really copied. */
export interface Rendering {
  id: string;
  preview: boolean;
}

/** What SiYuan's own picker offers for these words, in no particular order. */
export async function searchTemplates(kernel: Kernel, k: string): Promise<{ path: string; relativePath: string }[]> {
  return (await kernel.call('/api/search/searchTemplate', { k }, searchReply).catch(explain(kernel))).templates ?? [];
}

/** Gives block DOM. The engine reads only files, so the text passes through one that search and sync skip. */
export async function renderText(kernel: Kernel, text: string, rendering: Rendering): Promise<string> {
  // From 3.8.1 it reads nothing outside the templates folder.
  const folder = (await isVersion37(kernel)) ? TEMP_FOLDER : TEMPLATES;
  const draft = `${folder}/${hiddenName()}.md`;
  await writeFile(kernel, draft, toBytes(text)).catch(explain(kernel));
  try {
    const request = { ...rendering, path: await absolutePath(kernel, draft) };
    return (await kernel.call('/api/template/render', request, z.object({ content: z.string() }))).content;
  } catch (error) {
    if (error instanceof Refusal && (await indexedIds(kernel, [rendering.id])).length === 0) {
      const message = `There is no document or block ${rendering.id} in an open notebook. Check the ID.`;
      throw new ArchivistError('document_not_found', message, { documentId: rendering.id });
    }
    return await explain(kernel)(error);
  } finally {
    const remove = (): Promise<void> => removeFile(kernel, draft).catch(() => undefined);
    // A preview need not wait for `temp/` to be tidied.
    if (folder === TEMPLATES) await remove();
    else setTimeout(() => void remove());
  }
}

export function renderSprig(kernel: Kernel, template: string): Promise<string> {
  return kernel.call('/api/template/renderSprig', { template }, z.string()).catch(explain(kernel));
}

/** Asks the parser alone: the function is never called. */
export async function hasFunction(kernel: Kernel, name: string): Promise<boolean> {
  const asked = kernel.call('/api/template/renderSprig', { template: `{{if false}}{{${name}}}{{end}}` }, z.string());
  return (await asked.catch(tolerateRefusal())) !== undefined;
}

/** For a notebook whose settings file cannot be read. `undefined` if the kernel will not say either. */
export async function readDailyNoteTemplate(kernel: Kernel, notebook: string): Promise<string | undefined> {
  const reply = z.object({ conf: z.object({ dailyNoteTemplatePath: z.string() }) });
  const asked = kernel.call('/api/notebook/getNotebookConf', { notebook }, reply);
  return (await asked.catch(tolerate('kernel_error', 'encrypted_notebook')))?.conf.dailyNoteTemplatePath;
}

/** The kernel can only write its export into the templates folder, so that is taken away again at once. */
export async function exportAsTemplate(kernel: Kernel, id: string): Promise<Bytes> {
  const name = hiddenName();
  const path = `${TEMPLATES}/${name}.md`;
  try {
    await kernel.send('/api/template/docSaveAsTemplate', { id, name, overwrite: false });
    const exported = await readFile(kernel, path);
    if (exported) return exported;
    throw new ArchivistError('readback_mismatch', `SiYuan made no template of ${id}. Try again.`);
  } finally {
    await removeFile(kernel, path);
  }
}

function hiddenName(): string {
  return `.archivist-${randomHex(12)}`;
}

function explain(kernel: Kernel): (error: unknown) => Promise<never> {
  return (error) => {
    const [, line, reason] = (error instanceof Refusal && ENGINE_ERROR.exec(decodeHTML(error.reason))) || [];
    if (!reason) return explainReadOnly(kernel, error);
    throw new ArchivistError(
      'template_error',
      `The template fails on line ${Number(line)}: ${reason.replace(/\.?$/, '.')}`,
      {
        line: Number(line),
        reason,
      },
    );
  };
}
