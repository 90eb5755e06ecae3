import { idsIn } from '../blocks/ids';
import { inParallel } from '../common/async';
import { toArchivistError } from '../common/errors';
import { Access, hiddenNotebook, type Level, WORKSPACE_FILES } from '../kernel/access';
import type { Kernel } from '../kernel/client';
import { indexedIds, placeOfBlock } from '../kernel/documents';
import { exists } from '../kernel/files';
import { databasePath } from '../kernel/paths';
import type { Action, Context } from './action';
import { Areas } from './areas';
import type { Settings } from './settings';

// Permissions are enforced in four places. Here, on the way in and out. In `assertUsable`, which every way to a
// document passes. In `defineWrite`, on each file of a plan. And by an action that looks across notebooks: it has to
// ask for `kernel.unlimited`, and then leaves out what the caller may not read.

/** Runs an action under the permissions in the settings. `otherwise` is the level wherever the user has chosen none. */
export async function invokeWithin(
  action: Action,
  context: Context & { settings: Settings },
  args: unknown,
  otherwise: Level,
): Promise<object> {
  const access = new Access(context.settings.permissions, otherwise);
  const kernel = context.kernel.limitedTo(access);
  try {
    access.require(WORKSPACE_FILES, action.files ?? (action.tool === 'file' ? action.permission : 'none'));
    await assertNamesNothingHidden(kernel, JSON.stringify(args));
    return await action.invoke({ ...context, kernel }, args);
  } catch (cause) {
    const error = toArchivistError(cause);
    // An error that says what is in the way also says where, and its message may quote a title from there.
    throw namedIn(JSON.stringify(error)).some((id) => !access.allows(id, 'r')) ? hiddenNotebook() : error;
  }
}

/** Given only a block's ID, SiYuan fills in its text: in a reference, for one, or as a template's title. */
export async function assertNamesNothingHidden(kernel: Kernel, text: string): Promise<void> {
  if (!kernel.access.hidesNotebooks) return;
  const ids = namedIn(text);
  const blocks = new Set(await indexedIds(kernel, ids));
  const places = await inParallel([...blocks], (id) => placeOfBlock(kernel, id));
  for (const area of [...ids, ...places.flatMap((place) => place?.notebook ?? [])]) kernel.access.require(area, 'r');
  // A block that names a database shows all of it.
  const areas = new Areas(kernel);
  for (const id of ids) {
    const showing = blocks.has(id) || !(await exists(kernel, databasePath(id))) ? [] : await areas.holding([id]);
    if (showing.length > 0 && !showing.some((area) => kernel.access.allows(area, 'r'))) throw hiddenNotebook();
  }
}

function namedIn(text: string): string[] {
  return [...new Set(idsIn(text.toLowerCase()))];
}
