// The checks that SiYuan's marketplace makes on a plugin, so that a release does not fail there.

const REQUIRED_KEYS = ['name', 'author', 'url', 'version', 'readme'];
const OPTIONAL_KEYS = [
  'displayName',
  'description',
  'minAppVersion',
  'backends',
  'frontends',
  'kernels',
  'disabledInPublish',
  'funding',
  'keywords',
];
const LARGEST_FILES = {
  'plugin.json': Infinity,
  'index.js': Infinity,
  'main.js': Infinity,
  'editor.js': Infinity,
  'README.md': Infinity,
  'icon.png': 20_480,
  'preview.png': 204_800,
};
const SEMVER = /^\d+\.\d+\.\d+(-[\w.-]+)?$/;

interface Manifest {
  name?: string;
  url?: string;
  version?: string;
  minAppVersion?: string;
  readme?: Record<string, string>;
  backends?: string[];
  frontends?: string[];
}

/** The web address of a GitHub remote, in any of git's spellings and without its credentials. */
export function repositoryUrl(remote: string): string | undefined {
  const path = /(?:^|[@/])github\.com[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/i.exec(remote.trim())?.[1];
  return path && `https://github.com/${path}`;
}

/**
 * SiYuan looks for what an installed README refers to in the plugin's folder.
 * So its pictures have to be packaged with it, and its other links have to lead to the repository.
 */
export function packageReadme(readme: string, url: string): { text: string; pictures: string[] } {
  const pictures: string[] = [];
  const text = readme.replace(/(?<=\]\()(?!\w+:|#)[^)]+/g, (path) => {
    if (!path.endsWith('.png')) return `${url}/blob/HEAD/${path}`;
    pictures.push(path);
    return path;
  });
  return { text, pictures };
}

export function marketplaceFaults(manifest: Manifest, files: Record<string, Uint8Array>): string[] {
  const {
    name = '',
    url,
    version = '',
    minAppVersion = '0.0.0',
    readme = {},
    backends = [],
    frontends = [],
  } = manifest;
  const rules: [holds: unknown, fault: string][] = [
    [url, 'The git remote "origin" has to be a GitHub repository, since the manifest takes its address from there.'],
    [/^\w[\w.-]{0,62}\w$/.test(name), 'The name must be at most 64 plain characters.'],
    [SEMVER.test(version) && SEMVER.test(minAppVersion), 'Versions must look like 1.2.3, without a v.'],
    [readme.default, 'readme needs a default.'],
    [
      [backends, frontends].every((list) => !list.includes('all') || list.length === 1),
      '"all" cannot be mixed with other values.',
    ],
    ...REQUIRED_KEYS.map((key): [unknown, string] => [key in manifest, `The manifest needs ${key}.`]),
    ...Object.keys(manifest).map((key): [unknown, string] => [
      [...REQUIRED_KEYS, ...OPTIONAL_KEYS].includes(key),
      `The manifest may not have ${key}.`,
    ]),
    ...[...new Set([...Object.keys(LARGEST_FILES), ...Object.values(readme)])].map((file): [unknown, string] => [
      files[file],
      `${file} is missing.`,
    ]),
    ...Object.entries(LARGEST_FILES).map(([file, limit]): [unknown, string] => [
      (files[file]?.length ?? 0) <= limit,
      `${file} is over ${limit} bytes.`,
    ]),
  ];
  return rules.filter(([holds]) => !holds).map(([, fault]) => fault);
}
