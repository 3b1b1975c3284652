/** A file in which a site sets options for its pages. */
export interface SettingsFile {
  readonly name: string;
  /** Undefined if it cannot be read. */
  readonly values: Readonly<Record<string, unknown>> | undefined;
}

/** What a draft's surroundings say about its markdown. All else is read the same way everywhere. */
export interface Dialect {
  readonly isVault?: boolean;
  /** A single line break is shown as one. */
  readonly breaksLines?: boolean;
  /** Jekyll or Hexo would run Liquid over the draft, code samples included. */
  readonly isLiquid?: boolean;
  /** What Jekyll's `_config.yml` gives as `site`. */
  siteValues?(): Readonly<Record<string, unknown>> | undefined;
  /** The files of its Quarto project, folder by folder and the nearest first. */
  quartoSettings?(): readonly (readonly SettingsFile[])[] | undefined;
  readonly isMdx?: boolean;
  /** The site runs WordPress's `[shortcodes]`. */
  readonly runsShortcodes?: boolean;
  /** The site has a caption for a code sample, which takes the sample's title. */
  readonly showsCodeTitles?: boolean;
  /** Only headings are wanted, which spares the parse of most paragraphs. */
  readonly isOutline?: boolean;
}
