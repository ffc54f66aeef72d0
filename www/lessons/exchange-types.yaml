lesson: 1
id: exchange-types
title:
  en: Four kinds of exchange
  ko: 네 가지 exchange
minutes: 6
shows: {example: exchange-types}
situation:
  en: >-
    A producer publishes to an exchange, and bindings decide which queues get a copy. The exchange's type says how a
    binding is matched.
  ko: >-
    producer는 exchange에 발행하고, 어느 queue가 사본을 받을지는 binding이 정합니다. binding을
    비교하는 방법은 exchange의 타입에 따라 다릅니다.
predict:
  ask:
    en: A message goes to `ex.topic` with the key `order.item.added.kr`. Which queues get it?
    ko: routing key가 `order.item.added.kr`인 메시지를 `ex.topic`에 발행합니다. 어느 queue가 받을까요?
  at: 1m
  pick: queue
  message: 5
  why:
    en: "`*` stands for exactly one word, and this key has two between `order` and `kr`. `#` stands for any number."
    ko: >-
      `*`는 정확히 한 단어인데, 이 key에는 `order`와 `kr` 사이에 두 단어가 있습니다. `#`은 단어 수와 상관없이
      일치합니다.
moments:
  - on: enqueued
    message: 1
    say:
      en: "**Direct**: the routing key must equal the binding's key."
      ko: "**Direct**: routing key가 binding의 key와 같아야 합니다."
  - on: enqueued
    message: 3
    node: queue:recommendation
    light: [queue:notification, queue:settlement]
    say:
      en: "**Fanout**: the key is ignored, and every bound queue gets its own copy."
      ko: "**Fanout**: key를 무시하고, binding된 모든 queue가 사본을 하나씩 받습니다."
  - on: enqueued
    message: 5
    light: [queue:orders.kr]
    say:
      en: "**Topic**: `order.item.added.kr` matches `order.#`, but is a word too long for `order.*.kr`."
      ko: >-
        **Topic**: `order.item.added.kr`은 `order.#`과 일치하지만 `order.*.kr`보다는 한 단어가
        많습니다.
  - on: enqueued
    message: 6
    say:
      en: "`#` also stands for no word at all, so plain `order` matches `order.#`."
      ko: "`#`은 단어가 없는 경우도 포함하므로 `order`만으로도 `order.#`과 일치합니다."
  - on: enqueued
    message: 8
    light: [queue:kr-and-vip]
    say:
      en: "**Headers**: only the region fits. That is enough for `x-match: any`, and not for `all`."
      ko: "**Headers**: region만 일치합니다. `x-match: any`에는 충분하지만 `all`에는 부족합니다."
task:
  ask:
    en: >-
      Both queues stay empty. Make `korea` get the two Korean orders and no others, and `audit` get all five events.
    ko: 두 queue에 아무것도 들어오지 않습니다. `korea`는 한국 주문 두 건만, `audit`은 이벤트 다섯 건을 모두 받게 하세요.
  start:
    scenario:
      exchanges:
        - {name: events, type: direct}
      queues: [{name: korea}, {name: audit}]
      bindings:
        - {source: events, destination: korea, routing_key: order.*.kr}
        - {source: events, destination: audit, routing_key: "order.#"}
      producers:
        - name: shop
          exchange: events
          every: 1s
          count: 5
          messages:
            - {routing_key: order.created.kr}
            - {routing_key: order.created.us}
            - {routing_key: order.item.added.kr}
            - {routing_key: user.joined.kr}
            - {routing_key: user.left.us}
  until: 1m
  goals:
    - say:
        en: "`korea` has the first and third messages by 2.5 s"
        ko: 2.5초까지 `korea`에 첫 번째와 세 번째 메시지 도착
      figure: enqueued
      of: korea
      at: 2500ms
      at_least: 2
      at_most: 2
    - say:
        en: "`korea` gets nothing else"
        ko: "`korea`에 그 밖의 메시지 없음"
      figure: enqueued
      of: korea
      at_most: 2
    - say:
        en: "`audit` gets all five"
        ko: "`audit`에 다섯 건 모두 도착"
      figure: enqueued
      of: audit
      at_least: 5
  hints:
    - en: On a direct exchange, `*` and `#` are ordinary characters.
      ko: direct exchange에서 `*`와 `#`은 평범한 문자입니다.
    - en: >-
        The keys are `order.created.kr`, `order.created.us`, `order.item.added.kr`, `user.joined.kr` and
        `user.left.us`. `#` may stand in the middle of a pattern, or alone.
      ko: >-
        key는 `order.created.kr`, `order.created.us`, `order.item.added.kr`,
        `user.joined.kr`, `user.left.us`입니다. `#`은 패턴 중간에도, 단독으로도 쓸 수 있습니다.
  solution:
    change:
      put:
        exchanges: [{name: events, type: topic}]
        bindings:
          - {source: events, destination: korea, routing_key: "order.#.kr"}
          - {source: events, destination: audit, routing_key: "#"}
      remove:
        bindings:
          - {source: events, destination: korea, routing_key: order.*.kr}
          - {source: events, destination: audit, routing_key: "order.#"}
  why:
    en: A topic exchange, with `order.#.kr` for `korea` and `#` for `audit`.
    ko: exchange를 topic으로 바꾸고 `korea`는 `order.#.kr`로, `audit`은 `#`으로 binding합니다.
remember:
  points:
    - en: A queue gets one copy of a publish, however many of its bindings match.
      ko: binding이 여러 개 일치해도 queue는 발행 한 번에 사본을 하나만 받습니다.
    - en: >-
        A message that matches nothing is dropped, and still confirmed. Publish with `mandatory`, or set an
        alternate exchange.
      ko: >-
        일치하는 binding이 없는 메시지는 버려지는데, confirm은 정상으로 옵니다. `mandatory`로 발행하거나
        alternate exchange를 지정하세요.
  settings: [x-match, mandatory, alternate-exchange]
  code: [queue:korea]
