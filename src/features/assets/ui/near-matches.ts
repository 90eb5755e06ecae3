import { ANNOTATIONS } from '../../../references/layout';
import type { Asset } from '../../../references/usage';
import { partsOf } from '../names';

/** The files whose names are most like a missing one's: in another case or folder, or with another ID or extension. */
export function nearMatches(path: string, assets: readonly Asset[], most = 5): Asset[] {
  const lower = (name: string): ReturnType<typeof partsOf> => partsOf(name.toLowerCase());
  const wanted = lower(path);
  const scoreOf = (asset: Asset): number => {
    const { stem, id, extension } = lower(asset.path);
    const related =
      Math.min(stem.length, wanted.stem.length) > 3 && (stem.includes(wanted.stem) || wanted.stem.includes(stem));
    const likeness = (id !== '' && id === wanted.id ? 16 : 0) + (stem === wanted.stem ? 8 : related ? 4 : 0);
    // A file that nothing uses is likelier to be the one that lost its links.
    return likeness && likeness + (extension === wanted.extension ? 2 : 0) + (asset.uses.length === 0 ? 1 : 0);
  };
  return assets
    .map((asset) => ({ asset, score: asset.path.endsWith(ANNOTATIONS) ? 0 : scoreOf(asset) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ asset }) => asset);
}
