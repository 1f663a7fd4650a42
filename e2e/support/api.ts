/** The API on a console in the test's own process, and a sample request for each of its routes. */
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { pino } from 'pino';
import { z } from 'zod';
import { memoizeByObject } from '@/lib/live';
import { nameOf, parentOf } from '@/lib/model/paths';
import { jsonSchemaOf } from '@/server/api/json-schema';
import { BYTES_TYPE, JSON_TYPE, parametersOf } from '@/server/api/read-request';
import { methodAndAddressOf, namesInAddress, type Route } from '@/server/api/route';
import { API_PATH, Api } from '@/server/api/serve-api';
import type { User } from '@/server/console/define-use-case';
import { listen } from '@/server/http/listen';
import { type openTestConsole, UPLOADED } from './use-cases/test-console';

export interface TestRequest {
  method?: string;
  /** Below `/api/v1`, with its query. */
  address: string;
  json?: unknown;
  bytes?: string | Uint8Array<ArrayBuffer>;
  headers?: Record<string, string>;
}

/** `tokens` has each user by their Authorization header, so a test can revoke one. */
export async function startTestApi(testConsole: Awaited<ReturnType<typeof openTestConsole>>, heartbeatMs?: number) {
  const { gate, cluster, logLines } = testConsole;
  const tokens = new Map<string | undefined, User>();
  const api = new Api({
    ...{ gate, basePath: '', heartbeatMs },
    clusters: () => [cluster],
    identifyBearer: async (authorization) => tokens.get(authorization),
    log: pino({}, { write: (line) => void logLines.push(line) }),
  });
  const server = createServer((request, response) => api.handle(request, response));
  const url = `http://127.0.0.1:${await listen(server, { host: '127.0.0.1', port: 0 })}${API_PATH}`;

  function open(user: User | undefined, { method = 'GET', address, json, bytes, headers }: TestRequest) {
    const authorization = `Bearer ${randomUUID()}`;
    if (user) tokens.set(authorization, user);
    const type = json === undefined ? BYTES_TYPE : JSON_TYPE;
    const body = json === undefined ? bytes : JSON.stringify(json);
    return fetch(url + address, { method, body, headers: { authorization, 'content-type': type, ...headers } });
  }

  return {
    ...{ url, tokens, open, server },
    stopStreams: () => api.close(),
    /** Of a stream, it reads only the beginning. */
    async send(user: User | undefined, request: TestRequest) {
      const response = await open(user, request);
      const { status, headers } = response;
      const isStream = headers.get('content-type') === 'text/event-stream';
      const bytes = Buffer.from(isStream ? await firstChunk(response) : new Uint8Array(await response.arrayBuffer()));
      const text = bytes.toString();
      const json = headers.get('content-type') === JSON_TYPE ? JSON.parse(text) : undefined;
      return { status, headers, bytes, text, json, etag: headers.get('etag') };
    },
    async close() {
      api.close();
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

async function firstChunk({ body }: Response): Promise<Uint8Array> {
  for await (const chunk of body ?? []) return chunk;
  return new Uint8Array();
}

/** Made from the JSON Schema that the document has, and not from the route's own. */
export const answerSchemaOf = memoizeByObject(({ answer = z.never() }: Route) =>
  z.fromJSONSchema(jsonSchemaOf(answer, 'output')),
);

type Fields = Record<string, unknown>;

/** By route, the fields that it has in another form than the sample input of its use case. */
const ROUTE_FIELDS: Record<string, (sample: Fields) => Fields> = {
  'audit.export': ({ filter }) => filter as Fields,
  'audit.page': ({ filter }) => filter as Fields,
  'clusters.compareNode': ({ difference }) => difference as Fields,
  'config.comparedFile': ({ path }) => ({ otherCluster: 'main', otherPath: path }),
  'config.patch': () => ({ values: { key: randomUUID() } }),
  'config.put': () => ({ body: { values: { key: randomUUID() } } }),
  // The sample holds a secret, whose exact bytes are refused.
  'data.get': ({ path }) => ({ path: parentOf(path as string) }),
  'nodes.put': () => ({ body: { text: 'new' } }),
  'bulk.preview': (body) => ({ body }),
  'tree.search': ({ query }) => query as Fields,
};

/** A request that succeeds once for an admin, made from `sampleInputsFor`. */
export async function sampleRequestFor(route: Route, samples: Record<string, () => unknown>): Promise<TestRequest> {
  const sample = (await samples[route.offers[0]]?.()) as Fields;
  const { method, address } = methodAndAddressOf(route);
  const file = address.includes('{file}') ? nameOf(sample.path as string) : undefined;
  const fields: Fields = { cluster: 'main', file, ...sample, ...ROUTE_FIELDS[route.id]?.(sample) };
  const fieldsOf = ({ shape }: z.ZodObject) =>
    Object.keys(shape).flatMap((name) => (fields[name] === undefined ? [] : [[name, fields[name]] as const]));

  const query = fieldsOf(parametersOf(route))
    .filter(([name]) => !namesInAddress(address).includes(name))
    .flatMap(([name, value]) => [value].flat().map((item): [string, string] => [name, String(item)]));
  const filled = address.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(fields[name])));
  return {
    method,
    address: `${filled}?${new URLSearchParams(query)}`,
    json: route.body instanceof z.ZodObject ? Object.fromEntries(fieldsOf(route.body)) : fields.body,
    bytes: route.takesBytes ? UPLOADED : undefined,
  };
}
