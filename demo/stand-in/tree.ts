import type { Routes } from './workspace';

export const treeRoutes: Routes = {};
