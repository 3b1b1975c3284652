export const SORTS = ["relevance", "newest", "oldest", "modified", "title", "path"] as const;
export type Sort = (typeof SORTS)[number];
