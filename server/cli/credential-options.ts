/** How a command signs in. No option takes a secret, since anyone on the machine can see a process's arguments. */
import { readFile } from 'node:fs/promises';
import { type Command, Option } from 'commander';
import { ZoodeckError } from '@/lib/model/errors';
import type { ConnectionOptions, Login, TlsOptions } from '@/lib/zk';

export interface CredentialOptions {
  digestUser?: string;
  digestPasswordFile?: string;
  saslUser?: string;
  saslPasswordFile?: string;
  kerberos?: boolean;
  kerberosPrincipal?: string;
  kerberosKeytab?: string;
  kerberosService?: string;
  kerberosServerPrincipal?: string;
  tls?: boolean;
  tlsCa?: string;
  tlsCert?: string;
  tlsKey?: string;
  tlsPassphraseFile?: string;
  tlsServername?: string;
  /** What the names of these options and of their variables begin with, in a command that has two sets of them. */
  credentialPrefix?: string;
}

const CREDENTIAL_OPTIONS = {
  '--digest-user <name>': 'authenticate with the digest scheme, with the password in ZOODECK_DIGEST_PASSWORD',
  '--digest-password-file <file>': 'read that password from a file',
  '--sasl-user <name>': 'authenticate with SASL DIGEST-MD5, with the password in ZOODECK_SASL_PASSWORD',
  '--sasl-password-file <file>': 'read that password from a file',
  '--kerberos': 'authenticate with Kerberos; every --kerberos-* option implies this',
  '--kerberos-principal <name>': 'the client’s principal, if it is not the keytab’s first or the ticket cache’s own',
  '--kerberos-keytab <file>': 'get tickets with this keytab, and not from the ticket cache',
  '--kerberos-service <name>': 'the first part of the servers’ principals, if it is not zookeeper',
  '--kerberos-server-principal <name>': 'the servers’ whole principal, in which _HOST stands for a server’s host',
  '--tls': 'connect with TLS; every --tls-* option implies this',
  '--tls-ca <file>': 'the certificate authorities to trust, in PEM',
  '--tls-cert <file>': 'the client’s certificate, in PEM',
  '--tls-key <file>': 'the client’s private key, in PEM, with any passphrase in ZOODECK_TLS_PASSPHRASE',
  '--tls-passphrase-file <file>': 'read that passphrase from a file',
  '--tls-servername <name>': 'the name in the servers’ certificates, if it is not their host',
};

export function addCredentialOptions(
  command: Command,
  { prefix = '', heading = 'For a secured cluster:' } = {},
): Command {
  const prefixed = (text: string) =>
    text.replaceAll('--', `--${prefix}`).replaceAll('ZOODECK_', envVariableFor(prefix));
  for (const [flags, description] of Object.entries(CREDENTIAL_OPTIONS)) {
    const option = new Option(prefixed(flags), prefixed(description)).helpGroup(heading);
    command.addOption(option.env(envVariableFor(option.name())));
  }
  // Commander takes a switch's variable for a yes whatever its value.
  for (const name of [`${prefix}kerberos`, `${prefix}tls`]) {
    command.on(`optionEnv:${name}`, () => {
      if (/^(0|false|no|off)$/i.test(process.env[envVariableFor(name)] ?? ''))
        command.setOptionValueWithSource(attributeOf(`--${name}`), false, 'env');
    });
  }
  return command;
}

/** The values of the options that were added with `prefix`, under their usual names. */
export function credentialOptionsWith(prefix: string, values: object): CredentialOptions {
  const entries = Object.keys(CREDENTIAL_OPTIONS).map((flags) => [
    attributeOf(flags),
    Reflect.get(values, attributeOf(flags.replace('--', `--${prefix}`))),
  ]);
  return { ...Object.fromEntries(entries), credentialPrefix: prefix };
}

function attributeOf(flags: string): string {
  return new Option(flags).attributeName();
}

export async function readCredentials(
  options: CredentialOptions,
): Promise<Pick<ConnectionOptions, 'digest' | 'sasl' | 'kerberos' | 'tls'>> {
  const { credentialPrefix: prefix = '' } = options;
  return {
    digest: await readLogin(`${prefix}digest`, options.digestUser, options.digestPasswordFile),
    sasl: await readLogin(`${prefix}sasl`, options.saslUser, options.saslPasswordFile),
    kerberos: ifAskedFor(options.kerberos, {
      principal: options.kerberosPrincipal,
      keytab: options.kerberosKeytab,
      service: options.kerberosService,
      serverPrincipal: options.kerberosServerPrincipal,
    }),
    tls: await readTls(options, prefix),
  };
}

async function readLogin(scheme: string, user = '', file?: string): Promise<Login | undefined> {
  const name = `${scheme}-password`;
  const password = await readSecret(name, file);
  if (user && !password) throw new ZoodeckError('PASSWORD_NOT_GIVEN', { scheme, variable: envVariableFor(name) });
  // A password without its user is refused by the connection.
  return password ? { user, password } : undefined;
}

async function readTls(options: CredentialOptions, prefix: string): Promise<TlsOptions | undefined> {
  return ifAskedFor(options.tls, {
    ca: await readText(`${prefix}tls-ca`, options.tlsCa),
    cert: await readText(`${prefix}tls-cert`, options.tlsCert),
    key: await readText(`${prefix}tls-key`, options.tlsKey),
    passphrase: await readSecret(`${prefix}tls-passphrase`, options.tlsPassphraseFile),
    servername: options.tlsServername,
  });
}

/** Any one of a method's options turns it on, as its switch does. */
function ifAskedFor<Options extends object>(isOn: boolean | undefined, options: Options): Options | undefined {
  return isOn || Object.values(options).some((value) => value !== undefined) ? options : undefined;
}

/** From the file, less the line break that an editor ends it with, or else from the environment. */
async function readSecret(name: string, file: string | undefined): Promise<string | undefined> {
  return (await readText(`${name}-file`, file))?.replace(/[\r\n]+$/, '') ?? process.env[envVariableFor(name)];
}

async function readText(option: string, file: string | undefined): Promise<string | undefined> {
  if (file === undefined) return undefined;
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    // Without the file's name, which may be a password typed in the wrong place.
    throw new ZoodeckError('CREDENTIAL_FILE_UNREADABLE', { option: `--${option}`, reason: String(code) });
  });
  return new TextDecoder().decode(bytes);
}

function envVariableFor(name: string): string {
  return `ZOODECK_${name.toUpperCase().replaceAll('-', '_')}`;
}
