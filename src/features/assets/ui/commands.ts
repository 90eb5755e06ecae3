import { overlays } from '../../../ui/overlay-state.svelte';
import { formatSize } from '../../../ui/sizes';
import { recoverAssets } from '../actions';
import { sizeOf } from '../names';
import { keepAssets, mergeAssets, removeTickedAssets, uploadFiles } from '../panel-actions';
import type { AuditState } from './audit-state.svelte';
import type { Item } from './items';
import { t } from './strings';

// What the panel's buttons do, for ticked files and for the open one alike.

const pathsOf = (items: readonly Item[]): string[] => items.map(({ path }) => path);

/** Chinese puts no space between two sentences. */
export function followedBy(first: string, second: string | false): string {
  return second ? t('sentences', { first, second }) : first;
}

export function withCaution({ despite }: AuditState, note: string): string {
  return followedBy(note, despite.length > 0 && t('despiteNote', { count: despite.length }));
}

export function removalNote(panel: AuditState, items: readonly Item[]): string {
  const values = { count: items.length, name: items[0]?.name ?? '', size: formatSize(sizeOf(items)) };
  return withCaution(panel, t(items.length === 1 ? 'removeOneNote' : 'removeNote', values));
}

export function remove(panel: AuditState, items: readonly Item[]): Promise<unknown> {
  return panel.write(
    (context) => removeTickedAssets.run(context, { paths: pathsOf(items), despite: panel.despite }),
    ({ removed }) => t('removed', { count: removed.length }),
  );
}

export function keep(panel: AuditState, items: readonly Item[], keep: boolean): Promise<unknown> {
  return panel.write(
    (context) => keepAssets.run(context, { paths: pathsOf(items), keep }),
    () => t(keep ? 'nowKept' : 'noLongerKept', { count: items.length }),
  );
}

export async function mergeNote(panel: AuditState, groups: readonly Item[][]): Promise<string> {
  const request = { groups: groups.map(pathsOf), despite: panel.despite };
  const { removed, references } = (await mergeAssets.preview(panel.context, request)).plan.result;
  if (removed.length === 0) return t('nothingToMerge');
  return withCaution(panel, t('mergeNote', { count: removed.length, links: references.length }));
}

/** The first of each group stays. */
export function merge(panel: AuditState, groups: readonly Item[][]): Promise<unknown> {
  return panel.write(
    (context) => mergeAssets.run(context, { groups: groups.map(pathsOf), despite: panel.despite }),
    ({ removed, stayed }) =>
      followedBy(t('merged', { count: removed.length }), stayed.length > 0 && t('stayed', { count: stayed.length })),
  );
}

export async function recover(panel: AuditState, items: readonly Item[]): Promise<void> {
  const outcome = await panel.write(
    (context) => recoverAssets.run(context, { paths: pathsOf(items) }),
    ({ recovered, notFound }) =>
      followedBy(
        t('recovered', { count: recovered.length }),
        notFound.length > 0 && t('notFound', { count: notFound.length }),
      ),
  );
  if (outcome && !outcome.operationId) overlays.show({ text: t('notFound', { count: outcome.notFound.length }) });
}

export async function upload(panel: AuditState, files: File[]): Promise<void> {
  const outcome = await panel.write(
    (context) => uploadFiles.run(context, { files }),
    ({ paths }) => t('uploaded', { count: paths.length }),
  );
  panel.openPath = outcome?.paths[0] ?? panel.openPath;
}
