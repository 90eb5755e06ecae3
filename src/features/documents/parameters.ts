import * as z from 'zod/mini';
import { blockId, described } from '../../actions/schema';

/** SiYuan 3.8 takes requests of 32 MiB, and a character is up to three bytes. */
const LONGEST_MARKDOWN = 10_000_000;

export const tool = 'document';

export const documentId = described(blockId, "The document's ID.");
export const notebook = described(blockId, "The notebook's ID, from list_tree with no arguments.");

/** One document, named in either of two ways. */
export const oneDocument = {
  id: described(z.optional(blockId), "The document's ID."),
  notebook: described(z.optional(blockId), "With path: the notebook's ID."),
  path: described(z.optional(z.string()), 'In place of id: the storage path, like /20240318112233-abc1234.sy.'),
};

export const markdown = described(
  z.optional(z.string().check(z.maxLength(LONGEST_MARKDOWN))),
  "The content. It may hold ((id 'text')), a bare ((id)) and #tag#.",
);

export function listOf<Item extends z.ZodMiniType>(item: Item): z.ZodMiniOptional<z.ZodMiniArray<Item>> {
  return z.optional(z.array(item).check(z.minLength(1)));
}
