import { invalidArguments } from '../../actions/schema';
import { isoTime } from '../../blocks/ids';
import { tolerate } from '../../common/errors';
import type { Kernel } from '../../kernel/client';
import { findNamed } from '../../versions/named';
import type { Since } from './changed';

export const DAY = 86_400_000;

const DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/i;

/** A date and time, milliseconds since 1970, or the tag of a workspace version. With nothing, a week ago. */
export async function resolveSince(kernel: Kernel, since: string | number | undefined): Promise<Since> {
  if (since === undefined) return { time: Date.now() - 7 * DAY };
  const typed = String(since).trim();
  const text = isoTime(typed) ?? typed;
  if (/^\d{13}$/.test(text)) return { time: Number(text) };
  // A date alone would be read as UTC, and people mean their own midnight.
  const time = DATE.test(text)
    ? Date.parse(text.length === 10 ? `${text}T00:00` : text.replace(' ', 'T').toUpperCase())
    : NaN;
  if (!Number.isNaN(time)) return { time };
  const found = await findNamed(kernel, text, undefined).catch(tolerate('node_not_found'));
  if (found) return { time: found.version.created, tag: found.version.tag };
  throw invalidArguments(
    `since: "${text}" is not a date like 2026-03-01 or 2026-03-01T14:30, milliseconds, or a workspace version's tag.`,
  );
}
