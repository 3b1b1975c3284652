import { timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { remarkOf } from "../../remarks/failure.ts";
import { wordsOf } from "../../remarks/remark.ts";
import { mediaTypeOf, readMedia } from "../../render/media.ts";
import { type PostProposal, shownPosts } from "../proposal.ts";
import { endingPage, messagePage, obstaclePage } from "./endings.ts";
import { COMMON_HEADERS, MEDIA_HEADERS, pageHeaders, previewHeaders } from "./headers.ts";
import { memberPage, reviewPage } from "./page.ts";
import { previewPage } from "./preview.ts";
import type { Review } from "./review.ts";
import { TAB_STATES } from "./tabs.ts";

export interface ReviewServer {
  readonly origin: string;
  close(): void;
}

/** The reviews of one process, as far as their pages need them. */
export interface ServedReviews {
  all(): readonly Review[];
  retry(review: Review): Promise<Review>;
}

const MAX_FORM_BYTES = 1024;
const USE_THE_BUTTONS = "Use the buttons on the review page.";

/** Serves reviews, open or ended, on the loopback interface. */
export async function serveReviews(reviews: ServedReviews): Promise<ReviewServer> {
  const http = createServer();
  await once(http.listen(0, "127.0.0.1"), "listening");
  const address = http.address();
  const origin = `http://127.0.0.1:${typeof address === "object" ? address?.port : address}`;
  http.on("request", getRequestListener(routes(origin, reviews).fetch, { overrideGlobalObjects: false }));
  return { origin, close: () => http.close().closeAllConnections() };
}

/** A review that was replaced has nothing left to show. */
function previewedPosts(review: Review | undefined): readonly PostProposal[] {
  return review && review.newest === review ? shownPosts(review.question.proposal) : [];
}

/** Does what the form's button says, and gives the path to go on at. Undefined for a form that no button sends. */
async function press(
  form: URLSearchParams,
  review: Review,
  reviews: ServedReviews,
): Promise<string | undefined> {
  const [leftOut, putBack] = [form.get("leave"), form.get("include")];
  const key = leftOut ?? putBack;
  if (key !== null) {
    await review.choose(key, leftOut === null ? "included" : { code: "leftOutByPerson" });
    const { pageSecret, revision } = review.newest;
    // Back to the row, unless the top of the page has news of other posts.
    return revision?.differences.length ? `/${pageSecret}` : `/${pageSecret}#post-${encodeURIComponent(key)}`;
  }
  switch (form.get("decision")) {
    case "approve":
      await review.approve();
      return `/${review.pageSecret}`;
    case "keep":
      await review.keepEdits();
      return `/${review.newest.pageSecret}`;
    case "cancel":
      await review.decline();
      return `/${review.newest.pageSecret}`;
    case "retry":
      return `/${(await reviews.retry(review)).newest.pageSecret}`;
    default:
      return undefined;
  }
}

/** A tab's script says how it stands. One that is on the screen is being read, which keeps the review open. */
function noteTab({ newest }: Review, id: string, reported: string | undefined): void {
  const state = TAB_STATES.find((each) => each === reported);
  if (!state || !newest.isOpen) return;
  newest.sitting.tabs.report(id, state);
  if (state === "front" || state === "visible") newest.sitting.prolong();
}

function routes(origin: string, reviews: ServedReviews): Hono {
  const find = (context: Context, secret: "pageSecret" | "previewSecret"): Review | undefined => {
    const given = Buffer.from(context.req.param("secret") ?? "");
    return reviews
      .all()
      .find(
        (each) => each[secret].length === given.length && timingSafeEqual(Buffer.from(each[secret]), given),
      );
  };
  const previewBase = ({ previewSecret }: Review): string => `${origin}/${previewSecret}/`;

  const show = async (context: Context, review: Review): Promise<Response> => {
    const { tab, state, check, post: key } = context.req.query();
    review.wasVisited = true;
    if (tab !== undefined) {
      noteTab(review, tab, state);
      return context.body(null, 204);
    }
    if (review.isOpen) review.sitting.prolong();
    await review.check();
    const { ending, newest, obstacle, sitting } = review;
    // The page asks this when the person comes back to it.
    if (check !== undefined) return context.body(null, ending || obstacle ? 205 : 204);
    if (ending && newest.isOpen) {
      const query = key === undefined ? "" : `?post=${encodeURIComponent(key)}`;
      return context.redirect(`/${newest.pageSecret}${query}`, 303);
    }
    if (ending) return context.html(await endingPage(review, ending), 200, pageHeaders());
    sitting.tabs.noteLoading();
    if (obstacle) return context.html(obstaclePage(review, obstacle), 200, pageHeaders());
    const base = previewBase(review);
    const member = key === undefined ? undefined : memberPage(review, key, base);
    if (!member) sitting.seen = review.question;
    const blogOrigin = previewedPosts(review).find(({ preview }) => preview.blogOrigin)?.preview.blogOrigin;
    return context.html(await (member ?? reviewPage(review, base)), 200, pageHeaders(base, blogOrigin));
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
        review.wasVisited = true;
        const next = await press(new URLSearchParams(await context.req.text()), review, reviews);
        // So a reload or Back never sends the answer again.
        return next === undefined ? context.text(USE_THE_BUTTONS, 400) : context.redirect(next, 303);
      },
    )
    .get("/:secret/media/:name", async (context) => {
      const file = previewedPosts(find(context, "previewSecret"))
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
      const post = previewedPosts(review)[Number(context.req.param("post"))];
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
