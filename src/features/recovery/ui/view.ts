import type { View } from '../../../ui/host';
import Recovery from './Recovery.svelte';
import { type RecoveryPage, t } from './strings';

export const recoveryView: View<{ page?: RecoveryPage }> = {
  type: 'recovery',
  icon: 'iconArchivist',
  component: Recovery,
  title: () => t('recovery'),
};
