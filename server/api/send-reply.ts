import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import contentDisposition from 'content-disposition';
import { BYTES_TYPE, JSON_TYPE } from './read-request';
import type { Reply } from './route';

export async function sendReply(response: ServerResponse, { status, etag, json, bytes, file }: Reply): Promise<void> {
  if (etag !== undefined) response.setHeader('etag', `"${etag}"`);
  if (json !== undefined) return sendBody(response, status ?? 200, JSON_TYPE, JSON.stringify(json));
  if (bytes) return sendBody(response, status ?? 200, BYTES_TYPE, bytes);
  if (!file) return void response.writeHead(status ?? 204).end();

  response.writeHead(200, { 'content-type': file.type, 'content-disposition': contentDisposition(file.name) });
  // A failure breaks the connection, so that half a file never looks whole.
  await pipeline(file.bytes, response).catch(() => {});
}

export function sendBody(response: ServerResponse, status: number, type: string, body: string | Uint8Array): void {
  const headers: OutgoingHttpHeaders = { 'content-type': type, 'content-length': Buffer.byteLength(body) };
  response.writeHead(status, headers).end(body);
}
