// How to set up, start and answer each host. Every one is configured with what `doctor` printed for it.
const KEY = "not-a-real-key-0123456789";

/**
 * `form` is the heading in doctor's output, and `setUp` gives the files of the host's home. `prompt` is on the
 * screen once it takes messages, and `permission` while it asks whether a tool may run. If it has forms, `yes`, `no` and
 * `page` are the keys that answer one which offers the page, and `onlyYes` those for one which does not.
 */
export const HOSTS = {
  "Claude Code": {
    form: "Claude Code",
    setUp: ({ project, config }) => ({
      ".claude.json": {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY.slice(-20)] },
        projects: { [project]: { hasTrustDialogAccepted: true } },
      },
      "before.sh": config,
    }),
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
    command: "sh ~/before.sh && claude --permission-mode manual",
    call: (tool, input) => ({ name: `mcp__draftwire-publish__${tool}`, input }),
    prompt: /❯/,
    permission: /Do you want to proceed/,
    yes: ["Space", "Enter", "Enter", "Enter"],
    no: ["Down", "Down", "Right", "Enter"],
    page: ["Down", "Space", "Enter", "Enter"],
    onlyYes: ["Space", "Enter", "Enter"],
  },
  Codex: {
    form: "Codex",
    setUp: ({ project, config, url }) => ({
      ".codex/config.toml": [
        'model_provider = "stand-in"\ncheck_for_update_on_startup = false',
        `[model_providers.stand-in]\nname = "stand-in"\nbase_url = "${url}/v1"\nenv_key = "MODEL_KEY"`,
        `[projects."${project}"]\ntrust_level = "trusted"`,
        config,
      ].join("\n"),
    }),
    env: () => ({ MODEL_KEY: KEY }),
    command: "codex",
    // Its model has one tool, which runs JavaScript.
    call: (tool, input) => ({
      name: "exec",
      input: `// @exec: {"yield_time_ms": 200000}\ntext(await tools.mcp__draftwire_publish__${tool}(${JSON.stringify(input)}))`,
    }),
    prompt: /›/,
    permission: /Always allow/,
    yes: ["Up", "Enter", "Enter"],
    no: ["Enter", "Enter"],
    page: ["Enter", "Up", "Enter"],
    onlyYes: ["Up", "Enter"],
  },
  "Copilot CLI": {
    form: "Claude Desktop",
    setUp: ({ project, config }) => ({
      ".copilot/mcp-config.json": config,
      ".copilot/config.json": { trusted_folders: [project], trustedFolders: [project] },
    }),
    env: (url) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "gpt-4.1",
    }),
    command: "copilot",
    call: (tool, input) => ({ name: `draftwire-publish-${tool}`, input }),
    prompt: /❯/,
    permission: /Do you want to/,
    yes: ["Up", "Enter", "Enter"],
    no: ["Enter", "Enter"],
    page: ["Enter", "Up", "Enter"],
    onlyYes: ["Up", "Enter"],
  },
  "Gemini CLI": {
    form: "Claude Desktop",
    setUp: ({ project, config }) => ({
      ".gemini/trustedFolders.json": { [project]: "TRUST_FOLDER" },
      ".gemini/settings.json": {
        ...JSON.parse(config),
        model: { name: "gemini-2.5-pro" },
        security: { auth: { selectedType: "gemini-api-key" } },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
      },
    }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
    command: "gemini",
    call: (tool, input) => ({
      name: `mcp_draftwire-publish_${tool}`,
      input: { ...input, wait_for_previous: true },
    }),
    prompt: /Type your message/,
    permission: /Allow once/,
  },
  opencode: {
    form: "opencode",
    setUp: ({ config, url }) => ({
      ".config/opencode/opencode.json": {
        ...JSON.parse(config),
        autoupdate: false,
        model: "stand-in/model",
        provider: {
          "stand-in": {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { model: {} },
          },
        },
      },
    }),
    env: () => ({
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      npm_config_offline: "true",
    }),
    command: "opencode",
    call: (tool, input) => ({ name: `draftwire-publish_${tool}`, input }),
    prompt: /Ask anything/,
  },
};
