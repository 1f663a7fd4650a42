import type { IncomingMessage, ServerResponse } from 'node:http';
import createRouter from 'find-my-way';
import type { Logger } from 'pino';
import { isZoodeckError, ZoodeckError } from '@/lib/model/errors';
import type { ClusterSettings } from '@/server/console/cluster-connections';
import type { User } from '@/server/console/define-use-case';
import type { Gate } from '@/server/console/gate';
import { ALL_ROUTES } from './all-routes';
import { ApiError, errorBodyOf, httpStatusOf, type Language } from './errors';
import { EVENTS_TYPE, endEvents, sendEvents } from './event-stream';
import { GateClient } from './gate-client';
import { openApiDocument } from './openapi';
import { Preconditions } from './preconditions';
import { assertContentType, BYTES_TYPE, chunksOf, JSON_TYPE, parameterReader, readJsonBody } from './read-request';
import { referencePage } from './reference-page';
import { type ApiRequest, type EventSource, methodAndAddressOf, type Route } from './route';
import { sendBody, sendReply } from './send-reply';

export const API_PATH = '/api/v1';

const MAX_STREAMS = 100;

export interface ApiOptions {
  gate: Gate;
  /** Cookies are never looked at, so another site cannot make a browser call the API. */
  identifyBearer(authorization: string | undefined, address?: string): Promise<User | undefined>;
  clusters(): readonly ClusterSettings[];
  basePath: string;
  log: Logger;
  heartbeatMs?: number;
}

interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  inAddress: Record<string, string>;
  query: URLSearchParams;
}

type Endpoint = (exchange: Exchange) => Promise<void> | void;

/** Serves everything below `/api/v1`. */
export class Api {
  readonly #router = createRouter({ maxParamLength: Number.POSITIVE_INFINITY });
  /** The calls that wait for a topic. */
  readonly #waiting = new Set<AbortController>();
  readonly #streamsByUser = new Map<string, number>();
  readonly #url: string;
  #isClosed = false;

  constructor(private readonly options: ApiOptions) {
    this.#url = options.basePath + API_PATH;
    const byAddress = new Map<string, Map<string, Endpoint>>();
    const add = (method: string, address: string, endpoint: Endpoint) =>
      byAddress.set(address, (byAddress.get(address) ?? new Map()).set(method, endpoint));

    // These two describe the program and no cluster, so they need no token.
    let document: ReturnType<typeof openApiDocument> | undefined;
    const documentOf = () => (document ??= openApiDocument(this.#url));
    add('GET', '/openapi.json', ({ response }) => sendBody(response, 200, JSON_TYPE, JSON.stringify(documentOf())));
    add('GET', '/docs', ({ request, response }) =>
      sendBody(response, 200, 'text/html; charset=utf-8', referencePage(documentOf(), languageOf(request))),
    );
    for (const route of ALL_ROUTES) {
      const { method, address } = methodAndAddressOf(route);
      add(method, address, this.#endpointOf(route));
    }
    // The router only finds the address, so that a wrong method can be told which ones are right.
    for (const [address, endpoints] of byAddress)
      this.#router.get(address.replace('{path}', '*').replace(/\{(\w+)\}/g, ':$1'), () => {}, endpoints);
  }

  /** It resolves once the call's work has ended, which for a write may be after its caller has gone. */
  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const [path = '', ...search] = (request.url ?? '').slice(this.#url.length).split('?');
      const query = search.join('?');
      assertDecodable(`${path}?${query}`);
      const found = this.#router.find('GET', path);
      if (!found) throw new ApiError('NO_ROUTE', { reference: `${this.#url}/docs` });
      const endpoints: Map<string, Endpoint> = found.store;
      const endpoint = endpoints.get(request.method === 'HEAD' ? 'GET' : (request.method ?? ''));
      if (!endpoint) {
        const allowed = [...endpoints.keys()].join(', ');
        response.setHeader('allow', allowed);
        throw new ApiError('METHOD_NOT_ALLOWED', { allowed });
      }
      const { '*': rest, ...inAddress } = found.params as Record<string, string>;
      // A generated client encodes the whole path, with its first slash.
      if (rest !== undefined) inAddress.path = rest.startsWith('/') ? rest : `/${rest}`;
      await endpoint({ request, response, inAddress, query: new URLSearchParams(query) });
    } catch (error) {
      this.#sendError(request, response, error);
    }
  }

  /** Ends the streams, and the reads that are waiting. Writes run to their end. */
  close(): void {
    this.#isClosed = true;
    for (const call of this.#waiting) call.abort(new ApiError('SHUTTING_DOWN'));
  }

  #endpointOf(route: Route): Endpoint {
    let readParameters: ReturnType<typeof parameterReader> | undefined;
    return async (exchange) => {
      const { request, response, inAddress, query } = exchange;
      const user = await this.options.identifyBearer(request.headers.authorization, request.socket.remoteAddress);
      if (!user) throw new ApiError('TOKEN_NEEDED');
      readParameters ??= parameterReader(route);
      const { cluster, at, confirm, ...parameters } = readParameters(inAddress, query);
      const preconditions = preconditionsOf(request, route);
      if (route.takesBytes) assertContentType(request, BYTES_TYPE);
      const body = route.body && (await readJsonBody(request, route.body));

      const call = { user, cluster, confirmedSystems: confirm as string[] | undefined };
      const present = new GateClient(this.options.gate, call, () => this.#signalOf(response));
      const checked: ApiRequest = {
        parameters,
        body,
        bytes: chunksOf(request),
        gate: typeof at === 'string' ? await present.at(at) : present,
        preconditions,
        cluster: this.options.clusters().find(({ name }) => name === cluster),
      };
      if (route.stream && (!route.handle || request.headers.accept?.includes(EVENTS_TYPE)))
        return this.#stream(exchange, user, route.stream(checked));
      const { etag, ...reply } = (await route.handle?.(checked)) ?? {};
      const isUnmodified = isRead(request) && etag !== undefined && preconditions.isUnmodified(etag);
      await sendReply(response, isUnmodified ? { status: 304, etag } : { ...reply, etag });
    };
  }

  async #stream({ request, response }: Exchange, user: User, source: EventSource): Promise<void> {
    if (request.method === 'HEAD') return void response.writeHead(200, { 'content-type': EVENTS_TYPE }).end();
    const count = (change: number) => {
      const streams = (this.#streamsByUser.get(user.name) ?? 0) + change;
      if (streams > MAX_STREAMS) throw new ApiError('TOO_MANY_STREAMS', { limit: MAX_STREAMS });
      if (streams > 0) this.#streamsByUser.set(user.name, streams);
      else this.#streamsByUser.delete(user.name);
    };
    count(1);
    await sendEvents(response, source, {
      user,
      identify: () => this.options.identifyBearer(request.headers.authorization),
      signal: this.#signalOf(response),
      heartbeatMs: this.options.heartbeatMs,
    }).finally(() => count(-1));
  }

  #signalOf(response: ServerResponse): AbortSignal {
    // A caller who has gone is told nothing, so one reason serves for both.
    if (this.#isClosed || response.destroyed) return AbortSignal.abort(new ApiError('SHUTTING_DOWN'));
    const call = new AbortController();
    this.#waiting.add(call);
    response.once('close', () => {
      this.#waiting.delete(call);
      call.abort(new ApiError('SHUTTING_DOWN'));
    });
    return call.signal;
  }

  #sendError(request: IncomingMessage, response: ServerResponse, thrown: unknown): void {
    const isKnown = thrown instanceof ApiError || isZoodeckError(thrown);
    if (!isKnown) this.options.log.error({ err: thrown }, 'unexpected error');
    if (response.destroyed) return;
    const error = isKnown ? thrown : new ZoodeckError('INTERNAL', {});
    const body = errorBodyOf(error, languageOf(request));
    if (response.headersSent) {
      endEvents(response, body);
      return;
    }
    const status = httpStatusOf(error, hasPreconditions(request));
    if (status === 401) response.setHeader('www-authenticate', 'Bearer');
    // The rest of a refused body is dropped, so that its sender gets as far as reading the answer.
    request.resume();
    sendBody(response, status, JSON_TYPE, JSON.stringify(body));
  }
}

const isRead = ({ method }: IncomingMessage) => method === 'GET' || method === 'HEAD';
const hasPreconditions = ({ headers }: IncomingMessage) => 'if-match' in headers || 'if-none-match' in headers;
const languageOf = ({ headers }: IncomingMessage): Language =>
  headers['accept-language']?.startsWith('zh') ? 'zh' : 'en';

/** A write whose condition would be ignored is refused. */
function preconditionsOf(request: IncomingMessage, route: Route): Preconditions {
  if (!route.isConditional && !isRead(request) && hasPreconditions(request))
    throw new ZoodeckError('BAD_INPUT', { reason: 'this call takes neither If-Match nor If-None-Match' });
  return new Preconditions(route.isConditional ? request.headers : {});
}

/** Otherwise a damaged name would be read as another name. */
function assertDecodable(address: string): void {
  try {
    decodeURIComponent(address);
  } catch {
    throw new ZoodeckError('BAD_INPUT', { reason: 'the address is not percent-encoded UTF-8' });
  }
}
