import type { View } from '../../../ui/host';
import type { Sides } from '../compare';
import BlockHistory from './BlockHistory.svelte';
import Comparison from './Comparison.svelte';

import { t } from './strings';

export const comparisonView: View<Sides & { title: string }> = {
  type: 'comparison',
  icon: 'iconArchivist',
  component: Comparison,
  title: ({ title }) => (title ? t('comparisonOf', { title }) : t('comparison')),
  key: ({ documentId }) => documentId,
  beside: true,
};

export const blockHistoryView: View<{ id: string }> = {
  type: 'blockHistory',
  icon: 'iconArchivist',
  component: BlockHistory,
  title: () => t('blockHistory'),
  beside: true,
};
