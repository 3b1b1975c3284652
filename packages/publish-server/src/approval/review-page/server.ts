import { timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { remarkOf } from "../../remarks/failure.ts";
import { wordsOf } from "../../remarks/remark.ts";
import { mediaTypeOf, readMedia } from "../../render/media.ts";
import { endingPage, messagePage, obstaclePage } from "./endings.ts";
import { COMMON_HEADERS, MEDIA_HEADERS, pageHeaders, previewHeaders } from "./headers.ts";
import { memberPage, reviewPage } from "./page.ts";
import { previewPage } from "./preview.ts";
import type { Review } from "./review.ts";

export interface ReviewServer {
  readonly origin: string;
  close(): void;
}

const MAX_FORM_BYTES = 1024;
const USE_THE_BUTTONS = "Use the buttons on the review page.";

/** Serves reviews, open or ended, on the loopback interface. */
export async function serveReviews(reviews: () => readonly Review[]): Promise<ReviewServer> {
  const http = createServer();
  await once(http.listen(0, "127.0.0.1"), "listening");
  const address = http.address();
  const origin = `http://127.0.0.1:${typeof address === "object" ? address?.port : address}`;
  http.on("request", getRequestListener(routes(origin, reviews).fetch, { overrideGlobalObjects: false }));
  return { origin, close: () => http.close().closeAllConnections() };
}

function routes(origin: string, reviews: () => readonly Review[]): Hono {
  const find = (context: Context, secret: "pageSecret" | "previewSecret"): Review | undefined => {
    const given = Buffer.from(context.req.param("secret") ?? "");
    return reviews().find(
      (each) => each[secret].length === given.length && timingSafeEqual(Buffer.from(each[secret]), given),
    );
  };
  const previewBase = ({ previewSecret }: Review): string => `${origin}/${previewSecret}/`;

  const show = async (context: Context, review: Review): Promise<Response> => {
    review.wasVisited = true;
    const base = previewBase(review);
    const member = review.isOpen && (await memberPage(review, Number(context.req.query("post")), base));
    if (member) return context.html(member, 200, pageHeaders(base));
    const obstacle = await review.check();
    const { ending, newest } = review;
    // The page asks this when the person comes back to it.
    if (context.req.query("check") !== undefined) return context.body(null, ending || obstacle ? 205 : 204);
    if (ending && newest.isOpen) return context.redirect(`/${newest.pageSecret}`, 303);
    if (ending) return context.html(await endingPage(review, ending), 200, pageHeaders());
    if (obstacle) return context.html(obstaclePage(review, obstacle), 200, pageHeaders());
    return context.html(await reviewPage(review, base), 200, pageHeaders(base));
  };

  return new Hono()
    .use(async (context, next) => {
      for (const [name, value] of Object.entries(COMMON_HEADERS)) context.header(name, value);
      // Another name for this address is a site that has pointed its DNS here.
      if (`http://${context.req.header("host")}` === origin) return next();
      return context.text("This page answers only at its own address.", 403);
    })
    .all(
      "/:secret",
      bodyLimit({ maxSize: MAX_FORM_BYTES, onError: (context) => context.text(USE_THE_BUTTONS, 413) }),
      async (context) => {
        const review = find(context, "pageSecret");
        if (!review) return context.notFound();
        if ((context.req.header("origin") ?? origin) !== origin)
          return context.text("Only the review page itself can answer.", 403);
        if (context.req.method === "GET") return show(context, review);
        if (context.req.method !== "POST") return context.text(USE_THE_BUTTONS, 405);
        const decision = new URLSearchParams(await context.req.text()).get("decision");
        if (decision !== "approve" && decision !== "cancel") return context.text(USE_THE_BUTTONS, 400);
        review.wasVisited = true;
        // A no holds for a newer version too.
        await (decision === "approve" ? review.answer(true) : review.newest.answer(false));
        // So a reload or Back never sends the answer again.
        return context.redirect(`/${(decision === "approve" ? review : review.newest).pageSecret}`, 303);
      },
    )
    .get("/:secret/media/:name", async (context) => {
      const posts = find(context, "previewSecret")?.question.proposal.posts ?? [];
      const file = posts
        .flatMap(({ preview }) => preview.media)
        .find(({ name }) => name === context.req.param("name"));
      if (!file) return context.notFound();
      return context.body(new Uint8Array(await readMedia(file)), 200, {
        ...MEDIA_HEADERS,
        "content-type": mediaTypeOf(file),
      });
    })
    .get("/:secret/:post/:sources", (context) => {
      const [review, sources] = [find(context, "previewSecret"), context.req.param("sources")];
      const post = review?.question.proposal.posts[Number(context.req.param("post"))];
      if (!review || !post || (sources !== "local" && sources !== "remote")) return context.notFound();
      const base = previewBase(review);
      return context.html(previewPage(post.preview, base, sources).html, 200, previewHeaders(base, sources));
    })
    .notFound((context) =>
      context.html(
        messagePage("There is no review here", "It ended long ago, or the address is incomplete."),
        404,
        pageHeaders(),
      ),
    )
    .onError((error, context) =>
      context.html(
        messagePage("This cannot be shown", wordsOf(remarkOf(error), "person")),
        500,
        pageHeaders(),
      ),
    );
}
