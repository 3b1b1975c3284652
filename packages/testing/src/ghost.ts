// A real Ghost, from .ci/install-ghost. It calls out as it boots, so it gets a network that has only loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream";
import { SignJWT } from "jose";
import { freePort, stopProcess } from "./database-servers.ts";
import { createDatabase, isMissing, skipsWithout, type TestDatabase } from "./databases.ts";
import { callJson, type SiteServer, untilUp } from "./sites.ts";

const INSTALLED: string = path.join(tmpdir(), "draftwire-tools", "ghost");
export const GHOST_OWNER = { email: "owner@example.com", password: "only-For-this-test-4417" } as const;

/** Runs inside Ghost's process, and leads from a socket file to its port. */
const BRIDGE = `const net = require("node:net");
if (require("node:worker_threads").isMainThread && !require("node:fs").existsSync(process.env.BRIDGE))
  net.createServer((client) => require("node:stream").pipeline(client, net.connect(process.env.server__port, "127.0.0.1"), client, () => {})).listen(process.env.BRIDGE);`;

export interface Ghost extends SiteServer {
  readonly database: TestDatabase;
  /** As the owner would in the settings, which no key may change. */
  setDefaultAudience(visibility: string): Promise<void>;
  /** Invites someone with this role, who accepts. Gives their own token. */
  staffKey(role: string): Promise<string>;
}

export function isGhostMissing(): boolean {
  return (
    isMissing("mysql") ||
    skipsWithout("Ghost (.ci/install-ghost)", existsSync(path.join(INSTALLED, "installed")))
  );
}

export async function startGhost(): Promise<Ghost> {
  const database = await createDatabase("mysql");
  const [server] = await database.sql("select @@socket as socket");
  const folder = mkdtempSync(path.join(tmpdir(), "draftwire-ghost-"));
  const [content, bridge] = [path.join(folder, "content"), path.join(folder, "socket")];
  cpSync(path.join(INSTALLED, "package", "content"), content, { recursive: true });
  writeFileSync(`${bridge}.cjs`, BRIDGE);
  const port = await freePort();
  const home = `http://127.0.0.1:${port}`;
  const front = createServer((client) => pipeline(client, connect(bridge), client, () => {}));
  await once(front.listen(port, "127.0.0.1"), "listening");

  const env = {
    ...{
      PATH: `${process.env.PATH}:/usr/sbin`,
      HOME: folder,
      NODE_ENV: "production",
      BRIDGE: bridge,
      url: home,
    },
    ...{ server__host: "127.0.0.1", server__port: String(port), paths__contentPath: content },
    database__client: "mysql",
    database__connection__socketPath: String(server?.socket),
    database__connection__user: "root",
    database__connection__password: "",
    database__connection__database: new URL(database.url).pathname.slice(1),
    logging__transports: '["stdout"]',
    logging__level: "error",
    mail__transport: "stub",
    privacy__useTinfoil: "true",
    security__staffDeviceVerification: "false",
  };
  const isolated = [
    "--net",
    ...(process.getuid?.() === 0 ? [] : ["--map-root-user"]),
    "sh",
    "-c",
    'ip link set lo up && exec "$@"',
    "sh",
  ];
  const node = [path.join(INSTALLED, "node", "bin", "node"), "--require", `${bridge}.cjs`, "index.js"];
  const child = spawn("unshare", [...isolated, ...node], { cwd: path.join(INSTALLED, "package"), env });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk: Buffer) => {
      output = (output + chunk).slice(-4000);
    });
  const root = `${home}/ghost/api/admin/`;
  await untilUp(`${root}authentication/setup/`, child, () => output);

  const { key, cookie } = await setUp(root, home);
  const [kid, secret = ""] = key.split(":");
  const api: Ghost["api"] = async (method, route, body) => {
    const token = new SignJWT()
      .setProtectedHeader({ alg: "HS256", kid })
      .setIssuedAt()
      .setExpirationTime("5m");
    const authorization = `Ghost ${await token.setAudience("/admin/").sign(Buffer.from(secret, "hex"))}`;
    return callJson(root + route, method, { authorization }, body);
  };
  const files = (): string[] =>
    readdirSync(content, { recursive: true, encoding: "utf8" }).filter((file) =>
      /^(images|media|files)\/\d{4}\/.*\./.test(file),
    );
  return {
    ...{ home, key, api, database },
    setDefaultAudience: (value) => {
      const settings = [{ key: "default_content_visibility", value }];
      return callJson(`${root}settings/`, "PUT", { origin: home, cookie }, { settings });
    },
    staffKey: async (role) => {
      const email = `${role.toLowerCase()}@example.com`;
      const [found] = await database.sql(`select id from roles where name = '${role}'`);
      await callJson(
        `${root}invites/`,
        "POST",
        { origin: home, cookie },
        { invites: [{ email, role_id: found?.id }] },
      );
      await database.sql("update invites set status = 'sent'");
      const [invite] = await database.sql(`select token from invites where email = '${email}'`);
      const person = { email, password: GHOST_OWNER.password };
      await callJson(
        `${root}authentication/invitation/`,
        "POST",
        {},
        { invitation: [{ ...person, name: role, token: invite?.token }] },
      );
      const headers = { origin: home, cookie: await signIn(root, home, person) };
      const { apiKey } = await callJson<{ apiKey: { id: string; secret: string } }>(
        `${root}users/me/token/`,
        "GET",
        headers,
        undefined,
      );
      return apiKey.secret.includes(":") ? apiKey.secret : `${apiKey.id}:${apiKey.secret}`;
    },
    uploads: async () =>
      files().flatMap((file) => (/_o\.\w+$/.test(file) ? [] : [`${home}/content/${file}`])),
    empty: async () => {
      for (const kind of ["posts", "pages", "tags"]) {
        const rows = await database.sql(
          kind === "tags"
            ? "select id from tags"
            : `select id from posts where type = '${kind.slice(0, -1)}'`,
        );
        for (const { id } of rows) await api("DELETE", `${kind}/${id}/`);
      }
      for (const file of files()) rmSync(path.join(content, file));
    },
    stop: async () => {
      front.close();
      await stopProcess(child, "SIGKILL");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Makes the owner, who then adds an integration. Gives its key, and the owner's session. */
async function setUp(root: string, origin: string): Promise<{ key: string; cookie: string }> {
  const { email, password } = GHOST_OWNER;
  await callJson(
    `${root}authentication/setup/`,
    "POST",
    {},
    { setup: [{ name: "Owner", email, password, blogTitle: "Test Blog" }] },
  );
  const cookie = await signIn(root, origin, GHOST_OWNER);
  const { integrations } = await callJson<{
    integrations: { api_keys: { type: string; secret: string }[] }[];
  }>(
    `${root}integrations/?include=api_keys`,
    "POST",
    { origin, cookie },
    { integrations: [{ name: "Tests" }] },
  );
  return { key: integrations[0]?.api_keys.find(({ type }) => type === "admin")?.secret ?? "", cookie };
}

/** Gives the session's cookie. */
async function signIn(
  root: string,
  origin: string,
  { email, password }: { email: string; password: string },
): Promise<string> {
  const session = await fetch(`${root}session/`, {
    method: "POST",
    headers: { origin, "content-type": "application/json" },
    body: JSON.stringify({ username: email, password }),
  });
  // The session is stored only once its reply has been read.
  await session.text();
  return session.headers.getSetCookie()[0]?.split(";")[0] ?? "";
}
