import type { BodyFormat } from "../blog/body-format.ts";
import { GHOST_BODY } from "./ghost/body.ts";
import { WORDPRESS_BODY } from "./wordpress/body.ts";

/** A draft may hold the markup of any of these, whichever blog it is published to. */
export const EDITOR_FORMATS: readonly BodyFormat[] = [GHOST_BODY, WORDPRESS_BODY];
