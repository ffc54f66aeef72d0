export const PORT = Number(process.env.HOPSCOPE_PORT ?? 8130);

/** Tests see the site under a sub-path, so that an absolute address in it fails them. */
export const PATH = "/some/where/";

export const SITE = `http://127.0.0.1:${PORT}${PATH}`;
