/** A form with one required checkbox. Some hosts accept a form without fields by themselves. */
export interface ConfirmationForm {
  readonly message: string;
  /** The checkbox's label. */
  readonly label: string;
  /** One row beside the checkbox. */
  readonly hint?: string | undefined;
  /** The label of a second, optional checkbox, with which the person asks to decide on a page instead. */
  readonly pageLabel?: string | undefined;
}

/** `no` is a decline or an unticked box; `dismissed` is a form closed without a choice. */
export type FormAnswer = "yes" | "no" | "page" | "dismissed";

/** A tool's result when it needs an answer first: the host shows the form and calls again. */
export interface FormRequest {
  readonly form: ConfirmationForm;
  /** Comes back as `FormReply.state`; signed, and bound to the caller. It can be replayed. */
  readonly state: string;
}

export interface FormReply {
  /** Undefined when the host calls again without one. */
  readonly answer: FormAnswer | undefined;
  /** Undefined when this server did not ask this caller, or asked more than ten minutes ago. */
  readonly state: string | undefined;
}

/** How this request's host can put a form to the person. */
export type FormChannel =
  | { readonly kind: "none" }
  /** Protocols before 2026-07-28: the call stays open. Rejects if the host fails or `signal` aborts. */
  | { readonly kind: "live"; ask(form: ConfirmationForm, signal: AbortSignal): Promise<FormAnswer> }
  /** 2026-07-28: return a `FormRequest`, and the answer arrives as `reply` on a new call. */
  | { readonly kind: "round-trip"; readonly reply: FormReply | undefined };

/** How long a question can be answered. */
export const ANSWER_WINDOW_MS = 10 * 60_000;
