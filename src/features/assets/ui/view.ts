import type { View } from '../../../ui/host';
import AssetPanel from './AssetPanel.svelte';
import { t } from './strings';

/** `address` is a link's, whose file is to be shown. */
export const assetView: View<{ address?: string }> = {
  type: 'assets',
  icon: 'iconImage',
  component: AssetPanel,
  title: () => t('assets'),
};
