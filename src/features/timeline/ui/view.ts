import type { View } from '../../../ui/host';
import Comparison from './Comparison.svelte';
import type { ComparisonData } from './comparison-state.svelte';
import { t } from './strings';

export const comparisonView: View<ComparisonData & { title: string }> = {
  type: 'comparison',
  icon: 'iconArchivist',
  component: Comparison,
  title: ({ title }) => (title ? t('comparisonOf', { title }) : t('comparison')),
  key: ({ documentId }) => documentId,
  beside: true,
};
