import { diffArrays } from 'diff';
import type { ReportedChange } from '../../features/timeline/report';

export interface Line {
  status: 'added' | 'removed' | 'unchanged';
  text: string;
}

/** Past this many edits in one block, finding the lines that stayed costs more than it shows. */
const MOST_EDITS = 1000;

/** The lines of a change as a unified diff. */
export function linesOf({ old, current }: ReportedChange): Line[] {
  const before = old?.markdown.split('\n') ?? [];
  const after = current?.markdown.split('\n') ?? [];
  const runs = diffArrays(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return runs.flatMap(({ value, added, removed }) =>
    value.map((text): Line => ({ status: added ? 'added' : removed ? 'removed' : 'unchanged', text })),
  );
}
