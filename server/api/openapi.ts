/** The OpenAPI document, made from the schemas that check the calls. */
import { STATUS_CODES } from 'node:http';
import { ROUTE_GROUPS } from './all-routes';
import { errorBodySchema } from './errors';
import { EVENTS_TYPE } from './event-stream';
import { type JsonSchema, jsonSchemaOf } from './json-schema';
import { BYTES_TYPE, JSON_TYPE, parametersOf } from './read-request';
import { methodAndAddressOf, namesInAddress, type Route } from './route';

export type OpenApiDocument = ReturnType<typeof openApiDocument>;
export type OpenApiOperation = ReturnType<typeof operationOf>;

type Content = Record<string, { schema?: JsonSchema }>;

const ERROR_STATUSES = [400, 401, 403, 404, 409, 413, 429, 500, 502, 503];

export function openApiDocument(url: string) {
  const paths: Record<string, Record<string, OpenApiOperation>> = {};
  for (const { title, routes } of ROUTE_GROUPS) {
    for (const route of routes) {
      const { method, address } = methodAndAddressOf(route);
      paths[address] = { ...paths[address], [method.toLowerCase()]: operationOf(route, title[0]) };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Zoodeck', version: '1', description: 'What the dashboard can do, under the same roles and audit.' },
    servers: [{ url }],
    security: [{ token: [] }],
    tags: ROUTE_GROUPS.map(({ title }) => ({ name: title[0], 'x-name-zh': title[1] })),
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Error: jsonSchemaOf(errorBodySchema, 'output') },
      responses: {
        Error: {
          description: 'The call failed. `code` says why.',
          content: { [JSON_TYPE]: { schema: { $ref: '#/components/schemas/Error' } } },
        },
      },
    },
  };
}

function operationOf(route: Route, tag: string) {
  const content: Content | undefined = route.body
    ? { [JSON_TYPE]: { schema: jsonSchemaOf(route.body, 'input') } }
    : route.takesBytes
      ? { [BYTES_TYPE]: { schema: { type: 'string', format: 'binary' } } }
      : undefined;
  return {
    operationId: route.id,
    tags: [tag],
    summary: route.summary[0],
    'x-summary-zh': route.summary[1],
    parameters: describeParameters(route),
    requestBody: content && { required: route.body !== undefined, content },
    responses: describeResponses(route),
  };
}

function describeParameters(route: Route) {
  const { method, address } = methodAndAddressOf(route);
  const { properties = {}, required = [] } = jsonSchemaOf(parametersOf(route), 'input');
  const own = Object.entries(properties as Record<string, JsonSchema>).map(([name, { description, ...schema }]) => ({
    name,
    in: namesInAddress(address).includes(name) ? 'path' : 'query',
    required: required.includes(name),
    description,
    schema: schema as JsonSchema,
  }));
  const conditions = route.isConditional ? [...(method === 'GET' ? [] : ['If-Match']), 'If-None-Match'] : [];
  const schema: JsonSchema = { type: 'string' };
  const description = 'An ETag with its quotes, or `*`.';
  return [...own, ...conditions.map((name) => ({ name, in: 'header', required: false, description, schema }))];
}

function describeResponses(route: Route): Record<string, { description?: string; content?: Content; $ref?: string }> {
  const { statuses = [200], answer, answerTypes = [], isConditional, stream } = route;
  const isRead = methodAndAddressOf(route).method === 'GET';
  const content: Content = {
    ...(answer && { [JSON_TYPE]: { schema: jsonSchemaOf(answer, 'output') } }),
    ...Object.fromEntries([...answerTypes, ...(stream ? [EVENTS_TYPE] : [])].map((type) => [type, {}])),
  };
  const headers = isConditional ? { ETag: { schema: { type: 'string' } } } : undefined;
  const successes = [...statuses, ...(isConditional && isRead ? [304] : [])].map((status) => [
    status,
    { description: STATUS_CODES[status], headers, content: status === 204 || status === 304 ? undefined : content },
  ]);
  const failures = [
    ...ERROR_STATUSES,
    ...(isConditional && !isRead ? [412] : []),
    ...(route.body || route.takesBytes ? [415] : []),
  ].map((status) => [status, { $ref: '#/components/responses/Error' }]);
  // Node refuses a long address before the API sees it, and sends no body.
  return Object.fromEntries([...successes, ...failures, [431, { description: STATUS_CODES[431] }]]);
}
