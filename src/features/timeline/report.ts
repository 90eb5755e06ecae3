import { textOf } from '../../blocks/content';
import { placeOf, valuesOf } from '../../blocks/database-words';
import { type Detail, detailsOf } from '../../blocks/details';
import { type Status, unchangedLeaves } from '../../blocks/diff';
import type { Entry } from '../../blocks/entry';
import { toMarkdown } from '../../blocks/markdown';
import { sectionFinder } from '../../blocks/sections';
import { obstacleTo } from '../../blocks/splice';
import { type AnyChange, type Comparison, keyOf } from '../../restore/changes';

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

type Sides = Pick<ReportedChange, 'old' | 'current'>;

export type Reportable = AnyChange | { status: 'unchanged'; old: Entry | undefined; current: Entry };

/** The changes, with the leaves that no change touches between them. */
export function withUnchanged({ diff, changes }: Comparison): Reportable[] {
  const unchanged = unchangedLeaves(diff).map((current) => ({
    status: 'unchanged' as const,
    old: current.twin,
    current,
    position: current.order,
  }));
  // The sort is stable, so a removal stays before the block that followed it.
  return [...changes, ...unchanged].sort((a, b) => a.position - b.position);
}

/** `isLive` says whether the later side is the document itself, since only that can be restored into. */
export function reportChanges({ diff }: Comparison, changes: readonly Reportable[], isLive: boolean): ReportedChange[] {
  const sections = { old: sectionFinder(diff.old), current: sectionFinder(diff.current) };
  const side = (entry: Entry | undefined, sectionOf: (entry: Entry) => string): ReportedSide | undefined =>
    entry && {
      id: entry.block.ID,
      type: entry.block.Type,
      markdown: entry.parent ? toMarkdown(entry.block) : `# ${textOf(entry.block)}`,
      section: sectionOf(entry) || undefined,
    };
  return changes.map((change): ReportedChange => {
    const sidesOf = ({ old, current }: { old?: Entry; current?: Entry }): Sides => ({
      old: side(old, sections.old),
      current: side(current, sections.current),
    });
    if (change.status === 'unchanged')
      return { status: change.status, ...sidesOf(change), rollbackable: false, reason: 'It has not changed.' };
    const reason = !isLive
      ? 'Only a comparison with the document as it is now can be restored from.'
      : change.subject
        ? undefined
        : obstacleTo(change);
    const details =
      !change.subject && change.status === 'modified' ? detailsOf(change.old.block, change.current.block) : [];
    const sides = change.subject ? attachedSides(change) : sidesOf(change);
    return {
      changeKey: keyOf(change),
      status: change.status,
      ...sides,
      ...(details.length > 0 && { details }),
      rollbackable: !reason,
      reason,
    };
  });
}

/** A database's or an asset's change, told in the shape of a block's. */
function attachedSides(change: Exclude<AnyChange, { subject?: undefined }>): Sides {
  if (change.subject === 'asset') {
    const side = (file: Uint8Array): ReportedSide => ({
      id: change.path,
      type: 'Asset',
      markdown: `${change.path} (${file.length} bytes)`,
    });
    return { old: side(change.was), current: change.now && side(change.now) };
  }
  const { status, part, rowId, columnId, was } = change;
  const type = `Database${part.charAt(0).toUpperCase()}${part.slice(1)}`;
  const side = (name: 'old' | 'current'): ReportedSide => ({
    id: rowId ?? columnId ?? was.database.id,
    type,
    markdown: valuesOf(change)
      .map((value) => `${value.label}: ${value[name] ?? ''}`)
      .join('\n'),
    section: placeOf(change).join(' / '),
  });
  return {
    old: status === 'added' ? undefined : side('old'),
    current: status === 'removed' ? undefined : side('current'),
  };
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
