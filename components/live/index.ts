'use client';

export { BASE_PATH } from './base-path';
export { openDownload, runQuery, upload } from './call-api';
export { ClusterProvider, useCluster } from './cluster-provider';
export { ConfirmSystemContext, type SystemWarning } from './confirm-system';
export { InPresent, InstantContext, OnlyInPresent, useInstant } from './instant';
export { LiveProvider } from './live-provider';
export { isSwitchingCluster, pageCluster, switchCluster } from './page-cluster';
export { bindPageToUser, closePage, pageUser, useIsSignedIn, useSignInState } from './sign-in-state';
export { MAX_BODY_MIB, useCommand } from './use-command';
export { useConnections, useLostConnection } from './use-connections';
export { useDeniedReason } from './use-denied-reason';
export { type LiveResult, useLive, useLiveMany } from './use-live';
export { useLiveWindow } from './use-live-window';
export { liveResultOf, retryIfUnavailable, useRead, useRunQuery } from './use-read';
export { useSessionAddress } from './use-session-address';
