import type { Shell } from './shell';

export const addTemplates: (shell: Shell) => void = () => undefined;
