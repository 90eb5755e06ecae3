import { name } from '../../plugin.json';

/** Set by the build, from the content of the other scripts, so that no cache can pair two builds. */
declare const BUILD_HASH: string;

/** One of the plugin's other files. SiYuan's `require` cannot load them, but the page's `import` can. */
export function loadScript<Module>(file: 'main.js' | 'editor.js'): Promise<Module> {
  return import(/* @vite-ignore */ `${location.origin}/plugins/${name}/${file}?v=${BUILD_HASH}`) as Promise<Module>;
}
