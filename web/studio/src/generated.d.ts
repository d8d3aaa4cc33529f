/** The modules that build/bundle.mjs makes. */

declare module "generated:messages" {
  /** Each language's Fluent files, as one text. */
  const messages: Record<"en" | "zh", string>;
  export default messages;
}

declare module "generated:templates" {
  /** The files of templates/, by their names. */
  const files: Record<string, string>;
  export default files;
}

declare module "generated:worker" {
  /** The script of the engine's workers. */
  const script: string;
  export default script;
}

declare module "generated:frame-script" {
  /** frame/inside.ts, as a script. */
  const script: string;
  export default script;
}

declare module "*.css";
