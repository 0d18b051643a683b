// The flags and parsers that commands share. Commander puts the flag's name before what a parser throws.
import { InvalidArgumentError, Option } from 'commander';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import type { Options } from '../../shared/engine/world/world.ts';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from ${min} to ${max}.`);
  };
}

/** Parses an http or https address. It adds a final slash, so that relative ones resolve beneath it. */
export function baseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError('Use an address such as https://example.org/game/.');
  return url.origin + url.pathname.replace(/\/?$/, '/');
}

export function modeFlag(modes: readonly Mode[]): Option {
  const names = modes.map(({ rules }) => rules.name);
  return new Option('--mode <name>', 'the game mode').choices(names).default(names[0]);
}

export function optionFlag(): Option {
  return new Option('--option <key=value>', "one of the mode's options; may be repeated").argParser(
    (text, earlier: Options | undefined): Options => {
      const [key, value, ...rest] = text.split('=');
      if (!key || !value || rest.length > 0) throw new InvalidArgumentError('Use the form style=together.');
      return { ...earlier, [key]: value };
    },
  );
}

const VARIABLE_PREFIX = 'TUMBLEDOWN_';

/** Each of the server's flags is also a variable: --data-dir is TUMBLEDOWN_DATA_DIR. */
export function flag(usage: string, help: string): Option {
  const option = new Option(usage, help);
  return option.env(`${VARIABLE_PREFIX}${option.name().toUpperCase().replaceAll('-', '_')}`);
}

/**
 * Removes the variables that nobody meant as settings. Compose passes an unset one as blank, and Kubernetes names
 * a service called tumbledown in TUMBLEDOWN_PORT. Returns those of the second kind, for the log.
 */
export function dropUnmeantVariables(env: NodeJS.ProcessEnv): Record<string, string> {
  const serviceLinks: Record<string, string> = {};
  for (const [name, value = ''] of Object.entries(env)) {
    if (name !== 'PORT' && !name.startsWith(VARIABLE_PREFIX)) continue;
    if (name === `${VARIABLE_PREFIX}PORT` && /^(tcp|udp|sctp):\/\//.test(value)) serviceLinks[name] = value;
    if (name in serviceLinks || value.trim() === '') delete env[name];
  }
  return serviceLinks;
}

export function dataDirFlag(): Option {
  return flag('--data-dir <folder>', 'where the server keeps its data').default('data');
}

/** It has no parser, because a parser's error would print the password. */
export const databaseUrlFlag = (help: string): Option => flag('--database-url <url>', help);
