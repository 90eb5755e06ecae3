import * as z from 'zod/mini';
import { unescapeStored } from '../../blocks/attributes';
import { textOf } from '../../blocks/content';
import { type Block, childBlocks, type SyNode, walkBlocks } from '../../blocks/node';
import { tolerate } from '../../common/errors';
import { type Kernel, tolerateRefusal } from '../../kernel/client';
import { type LiveDocument, placeOfBlock, readDocument } from '../../kernel/documents';
import { query } from '../../kernel/sql';

const BY_ID = /^select\s+\*\s+from\s+blocks\s+where\s+id\s*=\s*['"](\d{14}-[a-z0-9]{7})['"]\s*;?$/i;
/** Embeds within embeds can multiply without end. */
const MOST_EMBEDDED = 2000;

export interface Embedding {
  /** The tree, with a quote of what it shows in the place of each embed. */
  root: Block;
  /** The other documents that were quoted. */
  sources: { id: string; notebook: string }[];
  /** The IDs of the embeds that stay as queries: scripts, queries that fail or find nothing readable, and those within themselves. */
  unexpanded: string[];
}

/** The block that an embed names outright, as those do that SiYuan's menu inserts. */
export function embeddedId(embed: SyNode): string | undefined {
  return BY_ID.exec(queryOf(embed))?.[1];
}

export async function expandEmbeds(kernel: Kernel, document: LiveDocument): Promise<Embedding> {
  const documents = new Map<string, LiveDocument | undefined>([[document.id, document]]);
  const unexpanded: string[] = [];
  let budget = MOST_EMBEDDED;

  const shownBy = async (id: string): Promise<Block[]> => {
    const place = await placeOfBlock(kernel, id);
    if (!place || !kernel.access.allows(place.notebook, 'r')) return [];
    if (!documents.has(place.id)) {
      const unreadable = tolerate('encrypted_notebook', 'notebook_closed', 'document_not_found', 'document_damaged');
      documents.set(place.id, await readDocument(kernel, place.id).catch(unreadable));
    }
    const holder = documents.get(place.id);
    return holder ? excerpt(holder.root, id) : [];
  };
  const expand = async (node: Block, within: readonly string[]): Promise<Block> => {
    if (node.Type !== 'NodeBlockQueryEmbed') {
      const blocks = new Set<SyNode>(childBlocks(node));
      if (blocks.size === 0) return node;
      const Children: SyNode[] = [];
      for (const child of node.Children ?? [])
        Children.push(blocks.has(child) ? await expand(child as Block, within) : child);
      return { ...node, Children };
    }
    const ids = within.includes(node.ID) ? [] : await matchesOf(kernel, node);
    const Children: Block[] = [];
    if ((budget -= ids.length) >= 0) for (const id of ids) Children.push(...(await shownBy(id)));
    if (Children.length > 0) return expand({ ID: node.ID, Type: 'NodeBlockquote', Children }, [...within, node.ID]);
    unexpanded.push(node.ID);
    return node;
  };

  const root = await expand(document.root, []);
  const sources = [...documents.values()].flatMap((source) =>
    source && source !== document ? { id: source.id, notebook: source.notebook } : [],
  );
  return { root, sources, unexpanded: [...new Set(unexpanded)] };
}

function queryOf(embed: SyNode): string {
  return unescapeStored(textOf(embed)).trim();
}

/** A query is the note's own SQL, which SiYuan runs whenever it shows the note. Here it runs read-only. */
async function matchesOf(kernel: Kernel, embed: Block): Promise<string[]> {
  const id = embeddedId(embed);
  if (id) return [id];
  // Even which of the readable blocks a query finds can depend on hidden ones.
  if (kernel.access.hidesNotebooks || !/^(select|with)\b/i.test(queryOf(embed))) return [];
  const rows = await query(kernel, queryOf(embed), z.object({ id: z.optional(z.unknown()) })).catch(tolerateRefusal());
  return [...new Set((rows ?? []).map((row) => row.id))]
    .filter((found) => typeof found === 'string')
    .filter((found) => found !== embed.ID);
}

/** What an embed of a block shows: for a heading its section, and for a list item a list of it. */
function excerpt(root: Block, id: string): Block[] {
  let found = root.ID === id ? childBlocks(root) : [];
  walkBlocks(root, (parent) => {
    const siblings = childBlocks(parent);
    const start = siblings.findIndex((sibling) => sibling.ID === id);
    const block = siblings[start];
    if (!block) return;
    const ends = (sibling: Block): boolean =>
      !block.HeadingLevel || (sibling.HeadingLevel ?? Infinity) <= block.HeadingLevel;
    const end = siblings.findIndex((sibling, index) => index > start && ends(sibling));
    found =
      parent.Type === 'NodeList'
        ? [{ ...parent, Children: [block] }]
        : siblings.slice(start, end < 0 ? undefined : end);
  });
  return found;
}
