// Scenarios that several topics' tests use.

/** One message that fails twice, waits 5 s in between, and is dead-lettered. */
export const RETRY = `hopscope: 1
title: Payment retries
exchanges:
  - {name: orders, type: direct}
queues:
  - {name: pay, arguments: {x-dead-letter-exchange: "", x-dead-letter-routing-key: pay.dead}}
  - {name: pay.5s, arguments: {x-message-ttl: 5000, x-dead-letter-exchange: orders, x-dead-letter-routing-key: pay}}
  - {name: pay.dead}
bindings:
  - {source: orders, destination: pay, routing_key: pay}
producers:
  - {name: checkout, exchange: orders, routing_key: pay, count: 1}
consumers:
  - name: worker
    queue: pay
    work: 50ms
    failure_rate: 1
    on_failure: {retry: [{exchange: "", routing_key: pay.5s}], then: reject}
`;

export const ENDLESS = RETRY.replace("count: 1", "every: 100ms").replace("failure_rate: 1", "failure_rate: 0.2");

export const MARKUP = "<img src=x onerror=alert(1)>";
const BREAKOUT = `"'></script></title></svg><!--<script>alert(2)</script>]]>&amp;`;

/** Markup wherever a user's text goes. */
export const HOSTILE = JSON.stringify({
  hopscope: 1,
  title: BREAKOUT,
  description: `${BREAKOUT}\u0001`,
  exchanges: [{ name: BREAKOUT, type: "direct" }],
  queues: [{ name: MARKUP }, { name: "__proto__" }],
  bindings: [{ source: BREAKOUT, destination: MARKUP, routing_key: BREAKOUT }],
  producers: [{ name: MARKUP, exchange: BREAKOUT, routing_key: BREAKOUT, count: 2, every: "1s", body: BREAKOUT }],
  consumers: [{ name: BREAKOUT, queue: MARKUP, work: "5s" }],
});
