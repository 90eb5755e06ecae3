import { textOf } from '../../blocks/content';
import { type Detail, detailsOf } from '../../blocks/details';
import { type Change, changeKey, type Diff, type Status, unchangedLeaves } from '../../blocks/diff';
import type { Entry } from '../../blocks/entry';
import { toMarkdown } from '../../blocks/markdown';
import { sectionFinder } from '../../blocks/sections';
import { obstacleTo } from '../../blocks/splice';

// A comparison as scripts and agents get it.

export interface ReportedSide {
  id: string;
  type: string;
  markdown: string;
  /** The heading above the block on that side. */
  section?: string;
}

export interface ReportedChange {
  changeKey?: string;
  status: Status | 'unchanged';
  old?: ReportedSide;
  current?: ReportedSide;
  /** What the Markdown does not show: attributes, formatting, IDs. */
  details?: Detail[];
  rollbackable: boolean;
  reason?: string;
}

export type Reportable = Change | { status: 'unchanged'; old: Entry | undefined; current: Entry };

/** The changes, with the leaves that no change touches between them. */
export function withUnchanged(diff: Diff): Reportable[] {
  const unchanged = unchangedLeaves(diff).map((current) => ({
    status: 'unchanged' as const,
    old: current.twin,
    current,
    position: current.order,
  }));
  // The sort is stable, so a removal stays before the block that followed it.
  return [...diff.changes, ...unchanged].sort((a, b) => a.position - b.position);
}

/** `isLive` says whether the later side is the document itself, since only that can be restored into. */
export function reportChanges(diff: Diff, changes: readonly Reportable[], isLive: boolean): ReportedChange[] {
  const sections = { old: sectionFinder(diff.old), current: sectionFinder(diff.current) };
  const side = (entry: Entry | undefined, sectionOf: (entry: Entry) => string): ReportedSide | undefined =>
    entry && {
      id: entry.block.ID,
      type: entry.block.Type,
      markdown: entry.parent ? toMarkdown(entry.block) : `# ${textOf(entry.block)}`,
      section: sectionOf(entry) || undefined,
    };
  return changes.map((change) => {
    const sides = { old: side(change.old, sections.old), current: side(change.current, sections.current) };
    if (change.status === 'unchanged')
      return { status: change.status, ...sides, rollbackable: false, reason: 'It has not changed.' };
    const reason = isLive
      ? obstacleTo(change)
      : 'Only a comparison with the document as it is now can be restored from.';
    const details = change.status === 'modified' ? detailsOf(change.old.block, change.current.block) : [];
    return {
      changeKey: changeKey(change),
      status: change.status,
      ...sides,
      ...(details.length > 0 && { details }),
      rollbackable: !reason,
      reason,
    };
  });
}

/** For a terminal: each change as the lines that went and came, under the key that restores it. */
export function presentChanges(changes: readonly ReportedChange[]): string {
  const lines = (sign: string, side?: ReportedSide): string[] =>
    side?.markdown.split('\n').map((line) => `${sign} ${line}`) ?? [];
  const present = ({ changeKey: key, status, old, current, details = [] }: ReportedChange): string[] => {
    const section = (current ?? old)?.section;
    const edited = old?.markdown !== current?.markdown && status !== 'moved';
    return [
      ...(key ? [`@@ ${key}${section ? `  in "${section}"` : ''}`] : []),
      ...(edited ? [...lines('-', old), ...lines('+', current)] : lines(' ', current)),
      ...details.map(
        (detail) =>
          `~ ${detail.name}${detail.subject ? ` of "${detail.subject}"` : ''}: "${detail.old}" -> "${detail.current}"`,
      ),
    ];
  };
  return changes.map((change) => present(change).join('\n')).join('\n\n');
}
