import { databaseIdAt } from '../kernel/paths';

// Which files of a workspace are assets, and which can refer to one.

export type SourceType = 'document' | 'database' | 'template' | 'snippet' | 'widget' | 'theme' | 'plugin' | 'asset';

export const ROOTS: readonly string[] = ['data', 'conf/appearance/themes'];

/** In `data/`, so that it is synced with the files that it protects. */
export const OWN_STORAGE = 'data/storage/petal/siyuan-plugin-archivist';

/** Added to a PDF's name, it gives the file that holds its annotations. */
export const ANNOTATIONS = '.sya';

export const OCR_TEXTS = 'assets/ocr-texts.json';

const NOTEBOOK = /^data\/(\d{14}-[a-z0-9]{7})(?:\/|$)/;
const ASSET = /^data\/(?:\d{14}-[a-z0-9]{7}\/(?:[^/]+\/)*?)?(assets\/.*)$/s;

/** Program code, SiYuan's own state and our drafts. None of it shows a user's file. */
const PASSED_OVER = /^data\/(plugins|emojis|storage\/riff)$|\/(\.git|\.siyuan|\.archivist|node_modules)$/;
const MEDIA =
  /\.(png|jpe?g|gif|webp|avif|bmp|ico|mp[34]|m4a|wav|ogg|flac|webm|mov|woff2?|[ot]tf|eot|wasm|pdf|zip|gz|map)$/i;
const LOADS_OTHERS = /\.(x?html?|css|m?js|json|svg|md|m3u8?|gltf|excalidraw|drawio)$/i;
const KEPT_BY_SIYUAN = /^assets\/(ocr-texts\.json|android-notification-texts\.txt)$|\/\./;

const TYPES: readonly [prefix: string, SourceType][] = [
  ['data/templates/', 'template'],
  ['data/snippets/', 'snippet'],
  ['data/widgets/', 'widget'],
  ['conf/', 'theme'],
];

export function notebookAt(path: string): string | undefined {
  return NOTEBOOK.exec(path)?.[1];
}

/** What a link to a workspace file says: `assets/a.png`, also for a file in a notebook's own assets folder. */
export function linkPathAt(path: string): string | undefined {
  return path.startsWith('data/assets/') ? path.slice('data/'.length) : ASSET.exec(path)?.[1];
}

/** Files that SiYuan or the system keeps among the assets. They are never listed and never removed. */
export function isHousekeeping(linkPath: string): boolean {
  return KEPT_BY_SIYUAN.test(linkPath);
}

export function isScanned(folder: string): boolean {
  return linkPathAt(folder) !== undefined || (!PASSED_OVER.test(folder) && folder !== OWN_STORAGE);
}

/** `undefined` for a file that cannot refer to an asset. */
export function sourceTypeAt(path: string): SourceType | undefined {
  const linkPath = linkPathAt(path);
  if (linkPath) return LOADS_OTHERS.test(path) && !isHousekeeping(linkPath) ? 'asset' : undefined;
  if (notebookAt(path)) return path.endsWith('.sy') ? 'document' : undefined;
  if (databaseIdAt(path)) return 'database';
  // What lies directly in `storage` is SiYuan's memory of recent searches and reading positions.
  if (MEDIA.test(path) || /^data\/storage\/(av\/)?[^/]+$/.test(path)) return undefined;
  return TYPES.find(([prefix]) => path.startsWith(prefix))?.[1] ?? 'plugin';
}
