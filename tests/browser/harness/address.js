export const PORT = Number(process.env.HOPSCOPE_PORT ?? 8130);

/** Tests see the site under a sub-path, so that an absolute address in it fails them. */
export const PATH = "/some/where/";

export const SITE = `http://127.0.0.1:${PORT}${PATH}`;

/** For a site that a test serves itself. Each worker has its own. */
export const OTHER_PORT = PORT + 1 + Number(process.env.TEST_PARALLEL_INDEX ?? 0);
