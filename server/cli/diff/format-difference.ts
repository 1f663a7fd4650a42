import { exportDataFields, formatAclEntry } from '@/lib/admin/export/format';
import type { WholeNode } from '@/lib/admin/export/read-in-order';
import type { NodeDifference } from '@/lib/admin/tree/diff-trees';
import { decodePrintable } from '@/lib/model/text';
import type { NodeData } from '@/lib/model/znode';
import { pluralize } from '../output';
import { signedLines, textDiffLines } from '../text-diff';

type KnownDifference = Exclude<NodeDifference, { type: 'denied' }>;

/** Each side has the fields of an export's line. */
export function differenceAsJson(difference: KnownDifference, nameOnly: boolean): string {
  const { type, path, before, after } = difference;
  const changes = type === 'changed' ? difference.changes : undefined;
  const side = (node: WholeNode | undefined) =>
    node ? { ...exportDataFields(node.data), acl: node.acl.map(formatAclEntry), ephemeral: isEphemeral(node) } : null;
  return JSON.stringify({ type, path, changes, ...(!nameOnly && { before: side(before), after: side(after) }) });
}

/** A line that names the node, and then indented ones for what differs. */
export function differenceLines(difference: KnownDifference, nameOnly: boolean): string[] {
  const heading = `${difference.type} ${difference.path}`;
  return nameOnly ? [heading] : [heading].concat(detailLines(difference).map((line) => `  ${line}`));
}

function detailLines(difference: KnownDifference): string[] {
  if (difference.type !== 'changed') {
    const node = difference.type === 'added' ? difference.after : difference.before;
    const text = textOf(node.data);
    const sign = difference.type === 'added' ? '+' : '-';
    const data = text ? signedLines(sign, text) : node.data?.length ? [`data: ${describeData(node.data)}`] : [];
    return (isEphemeral(node) ? ['kind: ephemeral'] : []).concat(data);
  }

  const { before, after, changes } = difference;
  const change = (label: string, describe: (node: WholeNode) => string) =>
    `${label}: ${describe(before)} -> ${describe(after)}`;
  const lines: string[] = [];
  if (changes.includes('ephemeral'))
    lines.push(change('kind', (node) => (isEphemeral(node) ? 'ephemeral' : 'not ephemeral')));
  if (changes.includes('acl')) lines.push(change('acl', ({ acl }) => acl.map(formatAclEntry).join(',')));
  if (!changes.includes('data')) return lines;
  const [oldText, newText] = [textOf(before.data), textOf(after.data)];
  if (!oldText || !newText) lines.push(change('data', ({ data }) => describeData(data)));
  return lines.concat(textDiffLines(oldText, newText));
}

function isEphemeral({ stat }: WholeNode): boolean {
  return stat.ephemeralOwner !== null;
}

/** Empty unless the data is text. */
function textOf(data: NodeData): string {
  return decodePrintable(data) ?? '';
}

function describeData(data: NodeData): string {
  if (!data?.length) return data ? 'empty' : 'null';
  return `${textOf(data) ? 'text' : 'binary'} of ${pluralize(data.length, 'byte')}`;
}
