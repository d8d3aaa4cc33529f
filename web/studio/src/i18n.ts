import { FluentBundle, FluentResource, type FluentVariable } from "@fluent/bundle";
import messages from "generated:messages";
import type { Language } from "turnwright";
import { preference } from "./preference.js";

/** The language's tag in HTML and `Intl`. */
export const LOCALES: Record<Language, string> = { en: "en", zh: "zh-CN" };

export const language = preference<Language>("language", ["en", "zh"], /^zh/i.test(navigator.language) ? "zh" : "en");

const bundles = { en: bundleOf("en"), zh: bundleOf("zh") };

function bundleOf(language: Language): FluentBundle {
  const bundle = new FluentBundle(LOCALES[language], { useIsolating: false });
  bundle.addResource(new FluentResource(messages[language]));
  return bundle;
}

/** A message of locales/, or with `id.name` one of its attributes. A component that calls it follows `language`. */
export function t(id: string, args?: Record<string, FluentVariable>): string {
  const pattern = patternOf(id);
  if (pattern) return bundles[language.value].formatPattern(pattern, args);
  console.error(`there is no message ${id}`);
  return id;
}

/** The first few items in a phrase, with a count of the rest. */
export function listOf(items: string[]): string {
  const FEW = 4;
  const named =
    items.length > FEW + 1 ? [...items.slice(0, FEW), t("studio-others", { count: items.length - FEW })] : items;
  return new Intl.ListFormat(LOCALES[language.value]).format(named);
}

export function hasMessage(id: string): boolean {
  return Boolean(patternOf(id));
}

function patternOf(id: string) {
  const [name = "", attribute] = id.split(".");
  const message = bundles[language.value].getMessage(name);
  return attribute ? message?.attributes[attribute] : message?.value;
}
