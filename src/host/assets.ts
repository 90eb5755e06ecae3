import type { Shell } from './shell';

export const addAssets: (shell: Shell) => void = () => undefined;
