lesson: 1
id: queue-or-log
title:
  en: A queue or a log
  ko: Queue와 log
minutes: 5
shows: {example: queue-or-log}
situation:
  en: >-
    Six orders go both to a queue and to a stream, which is RabbitMQ's Kafka-style log. Each has one reader from the
    start, and one that joins after 10 s. All of them ack.
  ko: >-
    주문 여섯 건이 queue와 stream 양쪽으로 갑니다. stream은 RabbitMQ가 제공하는 Kafka 방식의
    log입니다. 각각 처음부터 읽는 reader와 10초 뒤에 합류하는 reader가 있고, 모두 ack합니다.
predict:
  ask:
    en: Which consumers get any orders?
    ko: 주문을 한 건이라도 받는 consumer는 누구일까요?
  at: 1m
  pick: consumer
  figure: processed
  why:
    en: An ack removes a message from a queue. In a stream it only asks for more.
    ko: queue에서 ack는 메시지를 삭제합니다. stream에서는 다음 메시지를 달라는 뜻일 뿐입니다.
moments:
  - at: 8s
    light: [queue:orders.queue, queue:orders.log]
    say:
      en: Both first readers have acked all six. The queue is empty, and the log is whole.
      ko: 먼저 온 두 reader가 여섯 건을 모두 ack했습니다. queue는 비었고 log는 그대로입니다.
  - on: delivered
    node: consumer:late-on-log
    say:
      en: The latecomer asks for offset `first` and replays it all. Each reader has its own offset.
      ko: 늦게 온 reader가 offset `first`를 요청해 처음부터 다시 읽습니다. offset은 reader마다 따로입니다.
  - at: 15s
    light: [queue:orders.queue, consumer:late-on-queue]
    say:
      en: >-
        On the queue there is nothing left. Had it come earlier, it would have shared the work, not seen all of it.
      ko: queue에는 남은 것이 없습니다. 더 일찍 왔더라도 전부를 보는 것이 아니라 작업을 나눠 받았을 것입니다.
task:
  ask:
    en: "`audit` starts after 10 s and must see all six orders. `billing` must still get each of them."
    ko: "`audit`은 10초 뒤에 시작하지만 주문 여섯 건을 모두 봐야 합니다. `billing`도 여전히 모든 주문을 받아야 합니다."
  start:
    scenario:
      exchanges: [{name: ex.order, type: fanout}]
      queues: [{name: orders}]
      bindings: [{source: ex.order, destination: orders}]
      producers:
        - {name: shop, exchange: ex.order, every: 1s, count: 6}
      consumers:
        - {name: billing, queue: orders, prefetch: 1, work: 400ms}
        - {name: audit, queue: orders, prefetch: 1, work: 400ms, start: 10s}
  until: 1m
  goals:
    - say:
        en: "`billing` processes six"
        ko: "`billing`이 여섯 건 처리"
      figure: processed
      of: billing
      at_least: 6
      at_most: 6
    - say:
        en: "`audit` processes six"
        ko: "`audit`이 여섯 건 처리"
      figure: processed
      of: audit
      at_least: 6
      at_most: 6
  hints:
    - en: "There are two good answers: a queue for each reader, or one stream."
      ko: 좋은 답이 둘 있습니다. reader마다 queue를 두거나, stream 하나를 쓰는 것입니다.
    - en: A stream reader starts at the end unless it sets `x-stream-offset`.
      ko: stream의 reader는 `x-stream-offset`을 지정하지 않으면 끝에서부터 읽습니다.
  solution:
    change:
      put:
        queues: [{name: orders, arguments: {x-queue-type: stream}}]
        consumers:
          - {name: audit, queue: orders, prefetch: 1, work: 400ms, start: 10s, arguments: {x-stream-offset: first}}
  why:
    en: "`orders` is a stream, and `audit` reads it from the first offset."
    ko: "`orders`를 stream으로 바꾸고 `audit`이 첫 offset부터 읽습니다."
remember:
  points:
    - en: >-
        A queue tracks each message, so one can be retried or dead-lettered alone. A log tracks a position, and
        drops old data by age or size, read or not.
      ko: >-
        queue는 메시지를 하나씩 추적하므로 한 건만 재시도하거나 dead-letter할 수 있습니다. log는 위치를 추적하며,
        읽었든 아니든 기간이나 크기에 따라 오래된 데이터를 지웁니다.
    - en: >-
        Like Kafka, a stream keeps order and allows replay. Unlike a Kafka topic, it is one partition (super streams
        add more), has no compaction, and over AMQP 0-9-1 stores no offsets for you.
      ko: >-
        stream은 Kafka처럼 순서를 지키고 다시 읽을 수 있습니다. Kafka topic과 달리 파티션이 하나이고(여럿은
        super stream), compaction이 없으며, AMQP 0-9-1에서는 offset을 대신 저장해 주지 않습니다.
  settings: [x-queue-type, x-stream-offset, x-max-age]
  code: [consumer:audit]
