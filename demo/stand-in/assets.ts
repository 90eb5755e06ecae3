import type { Routes } from './workspace';

export const assetRoutes: Routes = {};
