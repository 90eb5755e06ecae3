import type { Shell } from './shell';

export const addAgents: (shell: Shell) => void = () => undefined;
