import { lazyComponent } from '../../ui/layout.tsx';

export const LeaderboardDialog = lazyComponent(async () => (await import('./dialog.tsx')).LeaderboardDialog);
