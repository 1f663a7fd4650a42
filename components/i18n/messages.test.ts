import { createTranslator } from 'use-intl';
import { expect, test } from 'vitest';
import { RESTORE_MESSAGES } from '@/components/history/restore/restore-button';
import { SCREENS } from '@/components/shell/all-screens';
import { TOKEN_MESSAGES } from '@/components/tokens/lazy-tokens-dialog';
import { SHELL_MESSAGES } from './language-provider';

async function loadAllMessages(language) {
  const loaders = [
    SHELL_MESSAGES,
    RESTORE_MESSAGES,
    TOKEN_MESSAGES,
    ...Object.values(SCREENS).map(({ messages }) => messages),
  ];
  const modules = await Promise.all(loaders.map((loader) => loader[language]()));
  // The texts of errors have their own tests.
  const { errorTranslation: _, ...messages } = Object.assign({}, ...modules);
  return messages;
}

const messages = { en: await loadAllMessages('en'), zh: await loadAllMessages('zh') };

function flatten(messages, prefix = '') {
  return Object.entries(messages).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
const english = new Map(flatten(messages.en));

test.each(['en', 'zh'])('every %s message formats with the arguments of the English one', (locale) => {
  const errors = [];
  const t = createTranslator({ locale, messages: messages[locale], onError: (error) => errors.push(error.message) });
  for (const [key, text] of english) {
    const values = namesIn(text, /\{(\w+)[,}]/g).map((name) => [name, 2]);
    const tags = namesIn(text, /<(\w+)>/g).map((name) => [name, (inner) => inner]);
    t.markup(key, Object.fromEntries([...values, ...tags]));
  }
  expect(errors).toEqual([]);
});

/** Of products, formats, units, lock dialects and ACL ids. */
const NAMES =
  /ZooKeeper|Zoodeck|ZooNavigator|zkui|Curator( LeaderLatch| RW)?|kazoo|go-zookeeper|JSON( Lines)?|YAML|XML|CSV|Properties|Base64|Protobuf|HBase|Hadoop|[KMG]iB|ACL|PID|TTL|^(bare|user|anyone)$/g;

test('no Chinese message is left in English', () => {
  const isEnglish = (text) =>
    !/\p{Script=Han}/u.test(text) && /[a-z]{2}/i.test(text.replace(/\{[^{}]*\}|<[^<>]*>/g, '').replace(NAMES, ''));
  expect(flatten(messages.zh).filter(([, text]) => isEnglish(text))).toEqual([]);
});
