import type { Action } from '../../actions/action';
import { getChildBlocks, getChildDocs, getDoc, getOutline, listTree, lookup, searchDocs } from './reading-actions';
import {
  create,
  createDailyNote,
  docToHeading,
  duplicate,
  ensureLinkTargets,
  headingToDoc,
  move,
  remove,
  rename,
  reorder,
  setAttr,
} from './writing-actions';

export const documentActions: readonly Action[] = [
  create,
  lookup,
  ensureLinkTargets,
  rename,
  remove,
  move,
  reorder,
  getChildBlocks,
  getChildDocs,
  setAttr,
  listTree,
  searchDocs,
  getDoc,
  getOutline,
  createDailyNote,
  duplicate,
  headingToDoc,
  docToHeading,
];
