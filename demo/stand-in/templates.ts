import type { Routes } from './workspace';

export const templateRoutes: Routes = {};
