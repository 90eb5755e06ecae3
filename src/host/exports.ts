import type { Shell } from './shell';

export const addExports: (shell: Shell) => void = () => undefined;
