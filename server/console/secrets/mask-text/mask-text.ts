import { maskKeyValuePairs } from './key-value-pairs';
import { type MaskingPolicy, maskWholeValue } from './masking-policy';
import { maskSql } from './sql';
import { runAtOnce, type Steps } from './steps';
import { maskUrls } from './urls';
import { maskXml } from './xml';

/** Strings within strings. What lies deeper is masked whole. */
const MAX_DEPTH = 5;
/** Judging keys is the costly part, and holds up the server. A text with more, counting each in full, is masked whole. */
export const MAX_KEY_CHARACTERS = 4_000_000;
const MAY_HOLD_SECRETS = /[=:：<%\\]|zdk_|PRIVATE KEY|(?:BY |PASSWORD |\()'/;

/** Masks the secrets inside a text of any format, in linear time. A text without any comes back as it is. */
export function maskText(text: string, masking: MaskingPolicy): string {
  return MAY_HOLD_SECRETS.test(text) ? runAtOnce(maskTextInSteps(text, masking)) : text;
}

export function* maskTextInSteps(text: string, masking: MaskingPolicy): Steps<string> {
  let allowance = MAX_KEY_CHARACTERS;
  function isSecret(key: string): boolean {
    allowance -= key.length;
    return allowance >= 0 && masking.isSecret(key);
  }
  try {
    const masked = yield* maskNested(text, { markerFor: masking.markerFor, isSecret }, 0);
    if (allowance >= 0) return masked;
  } catch (error) {
    // One match of millions of parts overflows the pattern engine's stack.
    if (!(error instanceof RangeError)) throw error;
  }
  return maskWholeValue(text, masking);
}

function* maskNested(text: string, masking: MaskingPolicy, depth: number): Steps<string> {
  if (!MAY_HOLD_SECRETS.test(text)) return text;
  if (depth > MAX_DEPTH) return maskWholeValue(text, masking);
  const outer = yield* maskXml(maskSql(maskUrls(text, masking), masking), masking);
  return yield* maskKeyValuePairs(outer, masking, (inner) => maskNested(inner, masking, depth + 1));
}

export function maskValue(key: string, value: string, masking: MaskingPolicy): string {
  return runAtOnce(maskValueInSteps(key, value, masking));
}

export function* maskValueInSteps(key: string, value: string, masking: MaskingPolicy): Steps<string> {
  return masking.isSecret(key) ? maskWholeValue(value, masking) : yield* maskTextInSteps(value, masking);
}
