import { textOf } from '../../blocks/content';
import type { Detail } from '../../blocks/details';
import type { Entry } from '../../blocks/entry';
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

/** Where a block stood, by its section and its neighbour. */
export function describePlace(entry: Entry, section: string): string {
  const quote = ({ block }: Entry): string => shorten(textOf(excerptOf(block, 1).block)) || typeName(block.Type);
  const previous = entry.parent?.children[entry.index - 1];
  const container = entry.parent?.parent && typeName(entry.parent.block.Type);
  const place = previous
    ? t('movedFromAfter', { block: quote(previous) })
    : container
      ? t('movedFromStartOf', { container })
      : t('movedFromTop');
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
