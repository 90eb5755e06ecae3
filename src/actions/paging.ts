import * as z from 'zod/mini';
import { described } from './schema';

const LARGEST_PAGE = 100;

type PageNumber = z.ZodMiniDefault<z.ZodMiniNumberFormat>;

export interface PageRequest {
  page: number;
  pageSize: number;
}

export interface PageInfo extends PageRequest {
  total: number;
  pageCount: number;
  hasMore: boolean;
}

export function pagingInput(defaultSize: number): Record<keyof PageRequest, PageNumber> {
  return {
    page: described(z._default(z.int().check(z.minimum(1)), 1), 'The page, from 1.'),
    pageSize: described(
      z._default(z.int().check(z.minimum(1), z.maximum(LARGEST_PAGE)), defaultSize),
      `Items on a page, up to ${LARGEST_PAGE}.`,
    ),
  };
}

export function paginate<Item>(all: readonly Item[], { page, pageSize }: PageRequest): [Item[], PageInfo] {
  const pageCount = Math.ceil(all.length / pageSize);
  return [
    all.slice((page - 1) * pageSize, page * pageSize),
    { page, pageSize, total: all.length, pageCount, hasMore: page < pageCount },
  ];
}
