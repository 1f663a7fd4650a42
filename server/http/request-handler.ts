import type { RequestListener } from 'node:http';
import type { Logger } from 'pino';
import { isZoodeckError, statusOf, ZoodeckError } from '@/lib/model/errors';
import { API_PATH } from '@/server/api/serve-api';
import type { Current } from '@/server/console/reloadable';
import { hasTrustedHostAndOrigin } from './host-and-origin-check';
import { handleMetricsRequest, type MetricsEndpointOptions } from './metrics-endpoint';
import { type PublicAddress, stripBasePath } from './public-address';
import { sendError, sendText } from './text-responses';

export interface RequestHandlerOptions extends PublicAddress, MetricsEndpointOptions {
  log: Logger;
  settings: Current<MetricsEndpointOptions['settings']['current'] & { hostNames: readonly string[] }>;
  isReady(): Promise<boolean>;
}

/** Answers the health checks, metrics and sign-in. Trusted requests go on to `api`, or to `next` if they are signed in. */
export function requestHandler(
  options: RequestHandlerOptions,
  api: RequestListener,
  next: RequestListener,
): RequestListener {
  const { authenticator, basePath, isReady } = options;
  return async (request, response) => {
    const [fullPath = '', ...query] = (request.url ?? '').split('?');
    const path = stripBasePath(basePath, fullPath);
    if (path === undefined)
      return sendError(request, response, 404, new ZoodeckError('OUTSIDE_BASE_PATH', { basePath }));
    if (path === '/healthz') return sendText(response, 200, 'ok');
    if (path === '/readyz')
      return (await isReady()) ? sendText(response, 200, 'ok') : sendText(response, 503, 'not ready');

    if (!hasTrustedHostAndOrigin(request.headers, options))
      return sendError(request, response, 403, new ZoodeckError('UNTRUSTED', {}));

    if (`${path}/`.startsWith(`${API_PATH}/`)) return api(request, response);
    try {
      if (path === '/metrics') await handleMetricsRequest(request, response, options);
      else if (await authenticator.authenticateRequest(request, response, path, new URLSearchParams(query.join('?'))))
        next(request, response);
    } catch (error) {
      if (isZoodeckError(error) && statusOf(error) === 'unavailable') return sendError(request, response, 503, error);
      options.log.error({ err: error }, 'unexpected error');
      sendError(request, response, 500, new ZoodeckError('INTERNAL', {}));
    }
  };
}
