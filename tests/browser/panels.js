// What the tests of the panels share.

export const HOSTILE = `<img src=x onerror="console.error('ran')">`;

export const panel = (page, name) => page.locator(`[data-panel=${name}]`);
export const runUntil = (page, ms) => page.evaluate((ms) => window.hopscope.runUntil(ms), ms);

/** The text of a table's body, as rows of cells. */
export const cells = (table) =>
  table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Each failure waits 5 s and is tried once more. `audit` keeps only the latest three. */
export const RETRIES = `
hopscope: 1
exchanges: [{name: orders, type: topic}]
queues:
  - {name: pay, arguments: {x-dead-letter-exchange: "", x-dead-letter-routing-key: dead}}
  - {name: wait, arguments: {x-message-ttl: 5000, x-dead-letter-exchange: "", x-dead-letter-routing-key: pay}}
  - {name: dead}
  - {name: audit}
  - {name: korea}
policies: [{name: cap, pattern: ^audit$, definition: {max-length: 3}}]
bindings:
  - {source: orders, destination: korea, routing_key: order.*.kr}
  - {source: orders, destination: pay, routing_key: "order.#"}
  - {source: orders, destination: audit, routing_key: "#"}
producers:
  - {name: shop, exchange: orders, routing_key: order.paid.us, every: 1s, count: 5, properties: {headers: {tenant: acme}}}
consumers:
  - {name: worker, queue: pay, prefetch: 1, work: 50ms, failure_rate: 1, on_failure: {retry: [{exchange: "", routing_key: wait}], then: reject}}
`;
