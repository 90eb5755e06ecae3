import { linkPathAt } from '../../src/references/layout';
import { Refused } from './disk';
import type { Routes, Workspace } from './workspace';

/** SiYuan holds these in memory, and saves them when it pleases. */
const ocrTexts = new WeakMap<Workspace, Map<string, string>>();

export const assetRoutes: Routes = {
  'asset/statAsset': ({ disk }, { path }) => {
    const file = disk.under(`data/${path}`)[0] ?? disk.under('data').find(([found]) => linkPathAt(found) === path);
    if (!file) throw new Refused(1, '');
    return { size: file[1].bytes.length, updated: file[1].modified };
  },
  'asset/getImageOCRText': (workspace, { path }) => ({ text: ocrTexts.get(workspace)?.get(path) ?? '' }),
  'asset/setImageOCRText': (workspace, { path, text }) => {
    ocrTexts.set(workspace, (ocrTexts.get(workspace) ?? new Map()).set(path, text));
  },
};
