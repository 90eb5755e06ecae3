import { textOf } from '../../blocks/content';
import type { Detail } from '../../blocks/details';
import type { Change } from '../../blocks/diff';
import { type Entry, substanceOf } from '../../blocks/entry';
import { roleOf } from '../../blocks/node';
import type { AnyChange } from '../../restore/changes';
import { excerptOf } from '../blocks/excerpt';
import { typeName } from '../blocks/names';
import { t } from '../i18n';

const LONGEST_QUOTE = 40;

export function shorten(text: string): string {
  const characters = Array.from(
    text
      .slice(0, 4 * LONGEST_QUOTE)
      .replace(/\s+/g, ' ')
      .trim(),
  );
  return characters.length > LONGEST_QUOTE ? `${characters.slice(0, LONGEST_QUOTE).join('')}…` : characters.join('');
}

export function changeName(change: AnyChange): string {
  if (change.subject) return change.subject === 'asset' ? t('assetFile') : t(`databasePart.${change.part}`);
  return typeName((change.current ?? change.old).block.Type);
}

/** How many blocks inside an added or removed container are on both sides, and so stay when it is restored. */
export function wrappedCount({ status, old, current }: Change): number {
  return status === 'added' || status === 'removed'
    ? substanceOf(old ?? current).filter((part) => part.twin).length
    : 0;
}

/** What the drawing of a change does not show: where a block came from, or that a container only wraps. */
export function describeOrigin(change: Change, sectionOf: (old: Entry) => string): string | undefined {
  const count = wrappedCount(change);
  if (count > 0) return t(change.old ? 'unwrapped' : 'wrapped', { count });
  if (change.status !== 'moved') return undefined;
  const place = describePlace(change.old, sectionOf(change.old));
  const deeper = depthOf(change.current) - depthOf(change.old);
  return deeper === 0 ? place : t(deeper > 0 ? 'indented' : 'outdented', { place });
}

function depthOf(entry: Entry): number {
  return entry.parent ? 1 + depthOf(entry.parent) : 0;
}

function describePlace({ parent, index }: Entry, section: string): string {
  const quote = ({ block }: Entry): string => shorten(textOf(excerptOf(block, 1).block)) || typeName(block.Type);
  const previous = parent?.children[index - 1];
  // The first item of a nested list stood under the item that holds that list.
  const holder =
    parent?.parent?.block.Type === 'NodeListItem' && roleOf(parent.block) === 'list' ? parent.parent : undefined;
  let place = t('movedFromTop');
  if (previous) place = t('movedFromAfter', { block: quote(previous) });
  else if (holder) place = t('movedFromUnder', { block: quote(holder) });
  else if (parent?.parent) place = t('movedFromStartOf', { container: typeName(parent.block.Type) });
  return section && (!previous || quote(previous) !== shorten(section))
    ? t('inSection', { place, section: shorten(section) })
    : place;
}

export interface DetailWords {
  label: string;
  old: string;
  current: string;
}

export function describeDetail({ kind, name, old, current, subject }: Detail): DetailWords {
  const value = (text: string): string => {
    if (text === '') return t('none');
    // An emoji is stored as its code points.
    if (name === 'icon' && /^[0-9a-f]{4,5}(-[0-9a-f]{4,5})*$/.test(text))
      return String.fromCodePoint(...text.split('-').map((code) => parseInt(code, 16)));
    if (kind === 'type') return typeName(text);
    if (kind === 'format' && name === 'marks')
      return text
        .split(' ')
        .map((mark) => t.maybe(`mark.${mark}`) ?? mark)
        .join(', ');
    return (kind === 'setting' ? t.maybe(`value.${name}.${text}`) : undefined) ?? text;
  };
  const what = t.maybe(`detail.${kind}.${name}`) ?? (kind === 'attribute' ? t('detail.attribute', { name }) : name);
  return {
    label: subject ? t('detailOf', { what, subject: shorten(subject) }) : what,
    old: value(old),
    current: value(current),
  };
}
