import type { Performed, Plan } from '../../journal/plan';
import type { Kernel } from '../../kernel/client';
import { registerDatabaseBlocks, type Source } from '../../kernel/editing';
import { databasePath } from '../../kernel/paths';
import { flush } from '../../kernel/system';
import { parentById } from '../../kernel/tree';
import { type CreatedDocument, planCreation } from '../../restore/create';
import { type Answers, withAnswers } from './language/answers';
import { documentAttributes } from './language/document-attributes';
import { readFields } from './language/fields';
import { scanTags } from './language/tags';
import { renderTemplate } from './render';
import { openTemplate } from './store';

const DATABASE_BLOCK = /<div [^>]*data-type="NodeAttributeView"[^>]*>/g;

interface Request {
  path: string;
  parentID: string;
  title: string;
  answers?: Answers;
}

/** The template is rendered for the new document, once that exists. If it fails, the journal takes the document back. */
export async function planNewDocument(
  kernel: Kernel,
  { path, parentID, title, answers = {} }: Request,
): Promise<Plan<CreatedDocument>> {
  const [{ text, revision }] = await Promise.all([openTemplate(kernel, path), flush(kernel)]);
  const parent = await parentById(kernel, parentID);
  // A wrong answer is refused before anything is written.
  withAnswers(text, readFields(scanTags(text)).fields, answers);

  let dom = '';
  const content = async (id: string): Promise<Source> => {
    dom = await renderTemplate(kernel, text, { id, preview: false }, answers);
    return { format: 'dom', text: dom };
  };
  const document = { title, attributes: documentAttributes(text), content };
  const { created, handover, basis, ...plan } = await planCreation(kernel, { parent }, [document]);

  const perform = async (): Promise<Performed<CreatedDocument>> => {
    await handover?.perform();
    const blocks = dom.match(DATABASE_BLOCK) ?? [];
    const valuesOf = (name: string): string[] =>
      blocks.flatMap((tag) => RegExp(` ${name}="([^"]+)"`).exec(tag)?.[1] ?? []);
    if (blocks.length > 0) await registerDatabaseBlocks(kernel, valuesOf('data-node-id'));
    // A database that SiYuan could not copy keeps the ID that it has in the template, and is not ours to undo.
    return {
      created: valuesOf('data-av-id')
        .filter((id) => !text.includes(id))
        .map(databasePath),
    };
  };
  return {
    ...plan,
    basis: [basis, revision],
    handover: { watched: [], perform },
    result: created[0] as CreatedDocument,
  };
}
