/** Every kind of tab that we have. SiYuan is told of them before their panels are loaded. */
export const VIEW_TYPES = ['comparison', 'blockHistory', 'recovery', 'assets', 'templates'] as const;

export type ViewType = (typeof VIEW_TYPES)[number];
